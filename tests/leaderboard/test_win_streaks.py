"""The public board of win streaks, and what a win is said to mean."""

from importlib import import_module
from itertools import count

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from games import solo
from games.freecell.play import Action
from games.freecell.rules import Rules
from games.models import Game
from leaderboard.models import Band, Standing
from tests.support.api import Caller, refusal
from tests.support.archive import finish, race_of
from tests.support.engine import age, guests, lose, play, run_worker
from tests.support.reference import solution

MINUTE = 60_000
_games = count(1)


@pytest.fixture
def ann(storage):
    return Caller.guest("Ann")


def board(query=""):
    rows = Caller().get(f"/leaderboards/win-streaks/freecell{query}").json()["results"]
    return [(row["player"]["name"], row["wins"]) for row in rows]


def stored():
    rows = Standing.objects.values_list("board", "player", "views", "score", "tiebreak", "game")
    return set(rows), set(Band.objects.values_list())


def assert_as_rebuilt():
    before = stored()
    call_command("rebuild_leaderboards", verbosity=0)
    assert stored() == before


def games(player, *times_ms, **options):
    for time_ms in times_ms:
        number = next(_games)
        game = finish(player, time_ms, **{"number": 100 + number, "starts_at": number} | options)
    return game


def unseen(caller, monkeypatch, number):
    monkeypatch.setattr("games.deals.pool.draw", lambda *wanted: number)
    return solo.start(caller.player, Rules(), key=str(number))


def win(caller, race):
    age(race.code, MINUTE)
    game = play(race.code, caller.player, solution(race.deal))
    run_worker()
    return game


def test_only_unseen_deals_count_and_only_since_the_last_that_was_not_won(storage):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    games(ann, MINUTE, None, *[MINUTE] * 12)
    games(ann, None, MINUTE, typed=True)
    race_of((ann, None), (cy, MINUTE), number=99, starts_at=next(_games))
    games(bo, MINUTE, 100, MINUTE)
    games(cy, MINUTE, None)

    assert board() == [("Ann", 12), ("Bo", 2)]
    assert board("?all=true") == [("Ann", 12), ("Bo", 3)]
    assert_as_rebuilt()

    before, migration = stored(), import_module("leaderboard.migrations.0006_win_streaks")
    migration.remove_rows(apps, None)
    migration.add_rows(apps, None)
    connection.cursor().execute(migration.COUNT_ROWS)
    assert stored() == before


@pytest.mark.parametrize(("ending", "streak"), [(["resign"], 1), (solution(), 4)])
def test_a_game_that_is_left_open_counts_as_lost_until_it_ends(ann, monkeypatch, ending, streak):
    games(ann.player, MINUTE, MINUTE)
    left = unseen(ann, monkeypatch, 1)
    age(left.code, 2 * MINUTE)
    assert board() == [("Ann", 2)]

    win(ann, unseen(ann, monkeypatch, 2))
    assert board() == [("Ann", 1)]
    assert_as_rebuilt()

    play(left.code, ann.player, ending)
    run_worker()
    assert board() == [("Ann", streak)]


def test_picking_the_easy_ones_of_many_games_begun_at_once_makes_no_streak(ann, monkeypatch):
    easy, hard = unseen(ann, monkeypatch, 1), unseen(ann, monkeypatch, 2)
    win(ann, easy)
    assert board() == []

    lose(hard.code)
    win(ann, unseen(ann, monkeypatch, 3))
    assert board() == [("Ann", 2)]


@pytest.mark.parametrize("actions", [["resign"], solution()])
def test_an_upload_is_no_way_around_a_loss(ann, monkeypatch, actions):
    games(ann.player, MINUTE)
    unseen(ann, monkeypatch, 1)
    upload = solo.Upload("1", 1, Rules(), [*map(Action.parse, actions)], assisted=True)
    solo.upload(ann.player, upload)
    assert board() == []


def test_a_paused_or_uploaded_win_keeps_ones_own_streak_but_reaches_no_board(ann):
    paused = solo.start(ann.player, Rules(), 1)
    for _ in range(2):
        assert ann.post(f"/games/{paused.seats[0].game_id}/untime").json()["timed"] is False
    game = win(ann, paused)
    ann.post("/games", {"key": "k", "deal": 2, "actions": solution(2)})

    assert ann.get(f"/games/{game}/meaning").json()["meaning"] == {
        "streaks": {"current": 2, "longest": 2},
        "unseen_streak": None,
        "earlier_best_ms": None,
        "is_best": False,
        "on_deal": None,
    }
    assert not Standing.objects.exists()
    assert refusal(ann.post(f"/games/{game}/race")) == (409, "not_a_win")


def test_only_an_open_solo_game_of_ones_own_can_lose_its_time(ann, monkeypatch):
    drawn = unseen(ann, monkeypatch, 2).seats[0].game_id
    assert refusal(ann.post(f"/games/{drawn}/untime")) == (409, "always_timed")
    game = win(ann, solo.start(ann.player, Rules(), 1))
    assert ann.post(f"/games/{game}/untime").json()["timed"] is True
    assert refusal(Caller.guest("Bo").post(f"/games/{game}/untime")) == (403, "not_seated")


def test_a_win_is_compared_with_the_players_best_and_everyones_on_the_deal(ann):
    (bo,) = guests("Bo")
    games(bo, MINUTE // 2, number=1)
    games(ann.player, None, 3 * MINUTE, 2 * MINUTE)
    race = solo.start(ann.player, Rules(), 1)
    path = f"/games/{race.seats[0].game_id}/meaning"
    assert ann.get(path).json() == {"meaning": None}

    time_ms = Game.objects.get(pk=win(ann, race)).time_ms

    assert ann.get(path).json()["meaning"] == {
        "streaks": {"current": 3, "longest": 3},
        "unseen_streak": None,
        "earlier_best_ms": 2 * MINUTE,
        "is_best": True,
        "on_deal": {"rank": 2, "players": 2, "time_ms": time_ms},
    }


def test_a_game_that_went_on_after_its_week_counts_once_in_ones_own_streak(ann):
    games(ann.player, MINUTE)
    race = solo.start(ann.player, Rules(), 1)
    age(race.code, 8 * 24 * 60 * MINUTE)
    run_worker()
    key = solo.CONTINUATION_PREFIX + race.seats[0].game_id
    ann.post("/games", {"key": key, "deal": 1, "actions": solution()})

    profile = ann.get(f"/players/{ann.player.pk}").json()
    assert Game.objects.count() == 3
    assert (profile["games"], profile["win_streaks"]["current"]) == (2, 2)
