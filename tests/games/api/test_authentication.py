import pytest
from django.contrib.sessions.models import Session

from server.accounts.models import Player
from tests.support.api import Caller, refusal
from tests.support.engine import lobby


@pytest.mark.parametrize("path", ["", "/AAAAAA/join", "/AAAAAA/start", "/AAAAAA/rematch"])
def test_acting_needs_a_player(stranger, path):
    response = stranger.post(f"/races{path}")
    assert refusal(response) == (401, "not_signed_in")
    assert response["WWW-Authenticate"] == "Bearer"


@pytest.mark.usefixtures("storage")
def test_a_bad_token_is_refused_even_for_reading():
    assert refusal(Caller("wrong").get("/deals/1")) == (401, "bad_token")
    assert refusal(Caller("wrong").post("/races")) == (401, "bad_token")


def test_a_cookie_acts_only_together_with_the_csrf_token(ann, stranger, settings):
    stranger.client.force_login(ann.player)
    stranger.client.cookies[settings.CSRF_COOKIE_NAME] = secret = "s" * 32
    assert stranger.get("/players/me").json()["name"] == "Ann"
    assert refusal(stranger.post("/races")) == (403, "permission_denied")
    foreign = {"X-CSRFToken": secret, "Origin": "http://elsewhere.test"}
    assert refusal(stranger.post("/races", headers=foreign)) == (403, "permission_denied")
    race = stranger.post("/races", {"deal": 5}, headers={"X-CSRFToken": secret}).json()
    assert (race["host"], race["deal"]) == (ann.player.pk, 5)


def test_a_get_creates_and_seats_nobody(ann, bo, stranger):
    code = lobby(ann.player)
    paths = ["/players", "/players/me", "/races", "/deals/1", "/leaderboards/deals/freecell/1"]
    paths += [f"/races/{code}{action}" for action in ("", "/join", "/start", "/rematch")]
    before = ann.get(f"/races/{code}").json()
    for caller in (ann, bo, stranger):
        for path in paths:
            assert not caller.get(path).cookies
    assert ann.get(f"/races/{code}").json() == before
    assert (Player.objects.count(), Session.objects.count()) == (2, 0)
