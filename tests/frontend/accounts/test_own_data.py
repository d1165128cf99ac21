import json

import pytest
from pytest_django.asserts import assertContains, assertRedirects

from games.race.options import Options
from games.rooms import actions
from server.accounts import lifecycle
from server.accounts.models import Player, Token
from tests.support.accounts import PASSWORD, browser_of, new_account, player_in
from tests.support.api import text_of
from tests.support.archive import finish


@pytest.mark.parametrize("page", ["data", "delete", "tokens", "password"])
def test_a_stranger_is_sent_to_the_account_page(client, page):
    assertRedirects(client.get(f"/account/{page}"), "/account")
    assert not Player.objects.exists()


def test_the_download_has_ones_records_and_no_secrets(ann):
    Token.objects.issue(ann, "Bot")
    response = browser_of(ann).get("/account/data")
    text = text_of(response)
    data = json.loads(text)
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["player"]["email"], data["tokens"][0]["name"]) == (ann.email, "Bot")
    assert data["games"] == []
    assert ann.password not in text
    assert Token.objects.get().digest not in text


def test_the_download_has_every_game_oldest_first(ann):
    games = [finish(ann, 30_000, starts_at=start) for start in range(1, 26)]
    data = json.loads(text_of(browser_of(ann).get("/account/data")))
    assert [game["id"] for game in data["games"]] == games


def test_deleting_blanks_the_row_and_ends_sessions_and_tokens(ann, guest):
    lifecycle.merge(guest, into=ann)
    Token.objects.issue(ann)
    here, there = browser_of(ann), browser_of(ann)
    assertContains(here.get("/account/delete"), "cannot be undone")
    assertContains(here.post("/account/delete"), "required")
    assertContains(here.post("/account/delete", {"password": PASSWORD}, follow=True), "deleted")
    assert (player_in(here), player_in(there), Token.objects.count()) == (None, None, 0)
    rows = Player.objects.values_list("name", "username", "email", "look_key", "is_active")
    assert list(rows) == [("Deleted player", None, "", None, False)] * 2
    assert new_account("Ann") != ann


def test_a_deleted_guest_keeps_its_seat_without_its_name(
    client, ann, guest, django_capture_on_commit_callbacks
):
    code = actions.create_race(ann, Options()).code
    actions.join(code, guest)
    with django_capture_on_commit_callbacks(execute=True):
        browser_of(guest).post("/account/delete")
    seats = client.get(f"/api/v1/races/{code}").json()["seats"]
    assert [seat["player"]["name"] for seat in seats] == ["Ann", "Deleted player"]
