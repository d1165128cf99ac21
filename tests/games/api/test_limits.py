import pytest

from games import limits
from server.accounts import throttling
from tests.support.api import Caller, refusal
from tests.support.engine import lobby


@pytest.fixture
def allow(storage, monkeypatch):
    return lambda allowance, attempts: monkeypatch.setitem(vars(allowance), "attempts", attempts)


def test_a_class_of_fifty_behind_one_address_fits(storage):
    stranger = Caller()
    pupils = [Caller(stranger.post("/players").json()["token"]) for _ in range(50)]
    code = pupils[0].post("/races").json()["code"]

    assert {pupil.post(f"/races/{code}/join").status_code for pupil in pupils} == {200}
    assert {pupil.post("/races").status_code for pupil in pupils} == {201}


def test_new_guests_are_counted_by_address_on_pages_and_api_alike(allow, client, settings):
    allow(throttling.NEW_GUESTS, 1)
    assert Caller().post("/players").status_code == 201

    page = client.post("/race")

    assert (page.status_code, int(page["Retry-After"]) > 0) == (429, True)
    assert refusal(Caller().post("/players")) == (429, "rate_limited")
    assert Caller().post("/players", REMOTE_ADDR="192.0.2.1").status_code == 201
    settings.RATE_LIMITS = False
    assert Caller().post("/players").status_code == 201


def test_new_races_are_counted_by_player(allow, ann, bo):
    allow(limits.NEW_RACES, 1)
    ann.post("/races")

    assert (
        refusal(ann.post("/races")) == refusal(ann.post("/daily/attempt")) == (429, "rate_limited")
    )
    assert bo.post("/races").status_code == 201


def test_changes_are_counted_and_readings_are_not(allow, ann, bo):
    allow(limits.CHANGES, 2)
    code = lobby(ann.player)

    statuses = [bo.post(f"/races/{code}/{verb}").status_code for verb in ("join", "leave", "join")]

    assert statuses == [200, 200, 429]
    assert bo.get(f"/races/{code}").status_code == 200


def test_imports_are_counted_by_size(allow, client):
    allow(limits.IMPORTED_KB, 100)

    assert client.post("/import", {"text": "#1\n5a" + " " * 90_000}).status_code == 302
    assert client.post("/import", {"text": "#1\n5a"}).status_code == 429


def test_password_checks_are_counted_by_address_whatever_the_name(allow, client):
    allow(throttling.PASSWORD_CHECKS, 2)
    tries = [{"username": f"Name {n}", "password": "guess"} for n in range(3)]

    assert [client.post("/account/sign-in", each).status_code for each in tries] == [200, 200, 429]
