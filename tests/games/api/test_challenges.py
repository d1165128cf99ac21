from tests.support.api import refusal
from tests.support.engine import age, play, run_worker, running_race
from tests.support.reference import solution


def test_a_challenge_is_made_once_and_shows_its_games_only_to_those_who_have_played(ann, bo):
    code = running_race(ann.player)
    age(code, 60_000)
    game = play(code, ann.player, solution())
    run_worker()
    made = ann.post(f"/games/{game}/challenge").json()
    assert ann.post(f"/games/{game}/challenge").json() == made
    assert "challenges you" in bo.client.get(made["link"]).text

    path = f"/challenges/{made['id']}"
    assert bo.get(path).json() == made | {"results": []}
    race = bo.post(f"{path}/race").json()
    assert (race["kind"], race["deal"]) == ("ghost", None)
    assert bo.post(f"{path}/race").json()["code"] == race["code"]

    age(race["code"], 20_000)
    play(race["code"], bo.player, ["resign"])
    run_worker()
    results = [(each["player"]["name"], each["status"]) for each in bo.get(path).json()["results"]]
    assert results == [("Ann", "won"), ("Bo", "resigned")]
    assert refusal(bo.get("/challenges/nothing")) == (404, "no_such_challenge")
