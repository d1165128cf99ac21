import pytest

from server.accounts.models import Player
from tests.support.api import Caller, refusal
from tests.support.engine import guests, lobby, play, run_worker, running_race


def test_a_guest_gets_a_name_and_a_token_that_works(stranger):
    response = stranger.post("/players")
    guest = response.json()
    assert (response.status_code, sorted(guest)) == (
        201,
        ["colour", "emblem", "id", "is_account", "is_bot", "name", "token"],
    )
    assert guest["name"].strip()
    assert Caller(guest.pop("token")).get("/players/me").json() == guest


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "👩‍👩‍👧 🃏", "Bjørn Åsen", '"\\,:'])
def test_a_name_stays_as_typed(stranger, name):
    caller = Caller(stranger.post("/players", {"name": name}).json()["token"])
    code = caller.post("/races").json()["code"]
    assert stranger.get(f"/races/{code}").json()["seats"][0]["player"]["name"] == name


@pytest.mark.parametrize("name", ["x" * 41, "a\0b", "\u202eAnn", "\u200b", ["Ann"], True])
def test_a_bad_name_is_refused_and_creates_nobody(stranger, name):
    response = stranger.post("/players", {"name": name})
    assert refusal(response) == (400, "invalid")
    assert response.json()["message"].startswith("name: ")
    assert not Player.objects.exists()


def test_a_new_name_reaches_a_live_race(ann, committing):
    code = ann.post("/races").json()["code"]
    assert ann.patch("/players/me", {"name": "Anne"}).json()["name"] == "Anne"
    assert ann.get(f"/races/{code}").json()["seats"][0]["player"]["name"] == "Anne"


def test_my_races_are_those_with_a_game_still_to_play(ann, bo):
    waiting, ended = lobby(ann.player, deal=None), running_race(ann.player, bo.player)
    play(ended, ann.player, ["resign"])

    [race] = ann.get("/players/me/races").json()["races"]
    assert (race["code"], race["deal"]) == (waiting, None)
    assert [race["code"] for race in bo.get("/players/me/races").json()["races"]] == [ended]


def test_players_are_found_by_name_once_they_have_played(stranger):
    *played, _ = guests("Joanna", "Ann", "Bo", "Anne")
    code = running_race(*played)
    for player in played:
        play(code, player, ["resign"])
    run_worker()

    found = stranger.get("/players?name=ANN").json()["players"]
    assert [player["name"] for player in found] == ["Ann", "Joanna"]
    assert refusal(stranger.get("/players")) == (400, "invalid")
