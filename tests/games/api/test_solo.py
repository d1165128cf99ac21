"""POST /solo and POST /games: games alone, and those that the server could not time."""

import pytest

from games.deals import days
from games.models import Daily, Game, Race
from games.race.history import MAX_ACTIONS
from games.store import race_store
from leaderboard import dailies
from leaderboard.models import Standing
from leaderboard.rebuilding import rebuild
from server.accounts import lifecycle
from tests.support.accounts import browser_of
from tests.support.api import refusal
from tests.support.archive import play_daily
from tests.support.engine import age, expire, lose, play, run_worker
from tests.support.reference import solution

LINE = solution()
WIN = {"key": "one", "deal": 1, "actions": LINE}


def test_a_solo_game_starts_at_once_and_its_key_gives_it_again(ann, bo):
    first = ann.post("/solo", {"key": "k", "deal": 617, "variant": "bakers", "autoplay": False})
    race = first.json()
    assert (first.status_code, race["status"], race["kind"]) == (201, "racing", "solo")
    assert (race["deal"], race["variant"], race["autoplay"]) == (617, "bakers", False)
    assert ann.post("/solo", {"key": "k"}).json()["code"] == race["code"]
    assert bo.post("/solo", {"key": "k"}).json()["code"] != race["code"]
    assert ann.post("/solo").json()["code"] != ann.post("/solo").json()["code"]


def test_an_untimed_win_counts_for_its_player_and_on_no_board(ann):
    code = ann.post("/solo", {"deal": 1, "timed": False}).json()["code"]
    game_id = play(code, ann.player, LINE)
    live = ann.get(f"/games/{game_id}").json()
    run_worker()
    expire(code)
    assert ann.get(f"/games/{game_id}").json() == live
    assert [live[name] for name in ("status", "timed", "time_ms", "flagged")] == [
        *("won", False, None, False)
    ]
    profile = ann.get(f"/players/{ann.player.pk}").json()
    assert (profile["wins"], profile["win_streaks"]["current"], profile["bests"]) == (1, 1, {})
    assert (Standing.objects.count(), rebuild()) == (0, 0)
    assert refusal(ann.post(f"/games/{game_id}/race")) == (409, "not_a_win")
    for path in f"/replay/{game_id}", f"/players/{ann.player.pk}", "/replays":
        assert "untimed" in browser_of(ann.player).get(path).text


def test_an_upload_is_stored_once(ann):
    actions = ["1a", "undo", "2a", "restart", *LINE]
    first, again = (ann.post("/games", WIN | {"actions": actions, "assisted": True}) for _ in "12")
    game = first.json()
    assert (first.status_code, again.status_code, again.json()) == (201, 200, game)
    assert (game["status"], game["timed"], game["time_ms"]) == ("won", False, None)
    assert (game["line"], game["undos"], game["assisted"]) == (LINE, 1, True)
    assert [entry.get("move", entry["type"]) for entry in game["history"]] == actions
    assert ann.post("/solo", {"key": "one"}).json()["seats"][0]["game"] == game["id"]
    assert Game.objects.get().place == 1


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"actions": LINE[:-1]}, "not_a_whole_game"),
        ({"actions": []}, "not_a_whole_game"),
        ({"actions": ["resign", "5a"]}, "not_a_whole_game"),
        ({"actions": [*LINE, "resign"]}, "not_a_whole_game"),
        ({"actions": ["1h", "resign"]}, "not_next_home"),
        ({"actions": ["undo", "resign"]}, "nothing_to_undo"),
        ({"actions": ["5a", 7]}, "invalid"),
        ({"actions": ["restart"] * (MAX_ACTIONS + 1) + ["resign"]}, "invalid"),
        ({"key": "k" * 65}, "invalid"),
        ({"key": ""}, "invalid"),
    ],
)
def test_a_bad_upload_stores_nothing(ann, change, code):
    assert refusal(ann.post("/games", WIN | change)) == (400, code)
    assert not Race.objects.exists()


def test_the_longest_game_can_be_uploaded_from_a_browser(ann):
    body = WIN | {"actions": ["restart"] * MAX_ACTIONS + ["resign"]}
    answer = browser_of(ann.player).post("/api/v1/games", body, "application/json")
    assert (answer.status_code, len(answer.json()["history"])) == (201, MAX_ACTIONS + 1)


def test_an_upload_ends_the_open_game_with_its_key(ann):
    code = ann.post("/solo", {"key": "one", "deal": 1}).json()["code"]
    game_id = play(code, ann.player, LINE[:3])
    assert refusal(ann.post("/games", WIN | {"deal": 2, "actions": ["resign"]}))[1] == "key_in_use"

    answer = ann.post("/games", WIN)
    assert (answer.status_code, answer.json()["id"]) == (201, game_id)
    race = ann.get(f"/races/{code}").json()
    assert (race["status"], race["timed"], race["seats"][0]["status"]) == ("finished", False, "won")
    run_worker()
    assert ann.get(f"/games/{game_id}").json() == answer.json()
    assert (Game.objects.get().timed, Standing.objects.count()) == (False, 0)


def test_an_upload_does_not_change_a_game_that_has_ended(ann):
    code = ann.post("/solo", {"key": "one", "deal": 1}).json()["code"]
    age(code, 90_000)
    play(code, ann.player, LINE)
    answer = ann.post("/games", WIN)
    assert (answer.status_code, answer.json()["timed"]) == (200, True)


def test_a_key_whose_race_was_lost_can_be_used_again(ann):
    lose(ann.post("/solo", {"key": "one", "deal": 1}).json()["code"])
    assert ann.post("/games", WIN).status_code == 201


def test_a_key_names_its_game_across_a_merge(ann, bo, committing):
    ann.post("/games", WIN | {"key": "both"})
    bos = [bo.post("/games", WIN | {"key": key}).json()["id"] for key in ("both", "one")]
    lifecycle.merge(bo.player, ann.player)
    answer = ann.post("/games", WIN)
    assert (answer.status_code, answer.json()["id"]) == (200, bos[1])
    assert ann.post("/games", WIN | {"key": "both"}).status_code == 200
    assert ann.player.games.count() == 3


def test_an_untimed_win_neither_unseals_the_daily_nor_keeps_a_streak(ann, bo):
    Daily.objects.create(day=days.today(), deal=1)
    secret = play_daily(bo.player, 90_000, f"{days.today()}T00:00")
    assert ann.post("/games", WIN).status_code == 201
    play(ann.post("/solo", {"deal": 1, "timed": False}).json()["code"], ann.player, LINE)
    assert refusal(ann.get(f"/games/{secret}")) == (403, "daily_hidden")
    run_worker()
    assert refusal(ann.get(f"/games/{secret}")) == (403, "daily_hidden")
    assert dailies.days_won(ann.player.pk) == set()


@pytest.mark.parametrize(
    ("first_age_ms", "then_ms", "second_age_ms", "timed"),
    [(1900, 0, 1900, True), (2100, 0, 2100, False), (0, 7000, 7000, True), (0, 0, 60_000, False)],
    ids=["just in time", "too late", "a slow answer", "a slow request"],
)
def test_the_table_gets_a_timed_game_if_its_clock_starts_within_two_seconds(
    ann, first_age_ms, then_ms, second_age_ms, timed
):
    def start(age_ms):
        form = {"key": "k", "number": 1, "age_ms": age_ms}
        return browser_of(ann.player).post("/solo/start", form).json()["race"]["code"]

    code = start(first_age_ms)
    age(code, then_ms)
    assert start(second_age_ms) == code
    assert race_store.load(code).timed == timed


def test_a_players_game_does_not_go_to_whoever_has_the_browser_now(client, ann, bo):
    form = {"key": "k", "number": 1, "player": ann.player.pk}
    for browser in client, browser_of(bo.player):
        assert browser.post("/solo/start", form).status_code == 401
    assert not Race.objects.exists()


def test_uploads_are_limited_by_their_length_also_when_refused(ann):
    unfinished = WIN | {"actions": ["restart"] * MAX_ACTIONS}
    statuses = [ann.post("/games", unfinished).status_code for _ in range(11)]
    assert statuses == [400] * 10 + [429]
