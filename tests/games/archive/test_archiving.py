"""Every ending reaches SQL exactly once."""

from itertools import permutations

import pytest
from django.core.management import call_command
from django.db import OperationalError, transaction
from msgspec.structs import replace

from games import models, worker
from games.archive.writing import archive
from games.events import game_archived
from games.models import Game
from games.rooms.queries import find_race
from games.rooms.viewing import find_game, game_data, race_data
from games.store import endings, keys, race_store
from games.store.connections import client
from leaderboard.models import Standing
from tests.support.engine import age, entries_in, expire, guests, play, run_worker, running_race
from tests.support.reference import solution

pytestmark = pytest.mark.usefixtures("storage")


@pytest.fixture
def code():
    """A race that has a winner, a quitter, a slow player and one who never came."""
    ann, bo, cy, di = guests("Ann", "Bo", "Cy", "Di")
    code = running_race(ann, bo, cy, di, time_limit_s=600)
    play(code, ann, ["1a", "undo", *solution()])
    play(code, bo, ["5a", "resign"])
    play(code, cy, solution()[:-5])
    age(code, 600_000)
    find_race(code)
    return code


@pytest.fixture
def announced():
    game_ids = []

    def hear(game, **kwargs):
        game_ids.append(game.id)

    game_archived.connect(hear)
    yield game_ids
    game_archived.disconnect(hear)


@pytest.fixture
def failure(monkeypatch):
    """Whatever is put in this list is raised at the very end of archiving a win."""
    monkeypatch.setattr(endings, "RECLAIM_AFTER_MS", 0)
    errors = []

    def hear(game, **kwargs):
        if errors and game.status == "won":
            raise errors[0]

    game_archived.connect(hear)
    yield errors
    game_archived.disconnect(hear)


def all_that_is_shown(code):
    race = find_race(code)
    games = [game_data(find_game(seat.game_id, None), None) for seat in race.seats]
    return race_data(race, None), games


def all_rows():
    tables = (models.Race, models.Game)
    standings = Standing.objects.values("board", "player", "score", "tiebreak", "game")
    return [list(table.objects.order_by("pk").values()) for table in tables], list(standings)


def test_an_archived_race_reads_as_it_did_live(code):
    live = all_that_is_shown(code)
    run_worker()
    expire(code)
    assert all_that_is_shown(code) == live
    assert list(models.Game.objects.order_by("seat").values_list("status", "place")) == [
        ("won", 1),
        ("resigned", 3),
        ("timed_out", 2),
        ("timed_out", 4),
    ]
    assert len(entries_in(client(), keys.endings)) == 0


def test_the_order_of_endings_does_not_matter(code):
    *games, race = (delivery.read() for delivery in endings.take())
    outcomes = []
    for order in permutations([games[:2], games[2:], [race]]):
        with transaction.atomic():
            for ending in (ending for group in order for ending in group):
                archive(ending)
            outcomes.append(all_rows())
            transaction.set_rollback(True)
    assert len(outcomes[0][0][1]) == 4
    assert all(outcome == outcomes[0] for outcome in outcomes)


def test_an_ending_that_comes_twice_counts_once(code, announced):
    ended = [delivery.read() for delivery in endings.take()]
    rounds = []
    for _ in range(2):
        for ending in ended:
            archive(ending)
        rounds.append(all_rows())
    assert rounds[0] == rounds[1]
    assert sorted(announced) == sorted(seat.game_id for seat in find_race(code).seats)


def test_what_a_dead_worker_held_is_taken_over(code, monkeypatch):
    assert len(endings.take()) == 5
    monkeypatch.setattr(endings, "RECLAIM_AFTER_MS", 0)
    run_worker()
    assert models.Game.objects.filter(history__isnull=False).count() == 4


def test_an_ending_that_keeps_failing_is_set_aside_until_it_is_retried(code, failure, caplog):
    failure.append(ValueError("a fault"))
    run_worker()
    assert (
        len(entries_in(client(), keys.endings)),
        len(entries_in(client(), keys.endings_set_aside)),
    ) == (0, 1)
    assert "retry_endings" in caplog.text
    assert models.Game.objects.filter(history__isnull=False).count() == 3
    assert not Standing.objects.exists()

    failure.clear()
    call_command("retry_endings")
    run_worker()
    assert len(entries_in(client(), keys.endings_set_aside)) == 0
    assert Standing.objects.get(board="time/freecell/1").game.history is not None


def test_an_outage_sets_nothing_aside(code, failure):
    failure.append(OperationalError("the database is down"))
    for _ in range(endings.MAX_FAILURES + 1):
        with pytest.raises(OperationalError):
            worker.archive_endings()
    failure.clear()
    run_worker()
    assert Standing.objects.filter(board="time/freecell/1").count() == 1


@pytest.mark.parametrize(("by_progress", "places"), [(True, [1, 2]), (False, [2, 1])])
def test_the_unfinished_are_placed_by_progress_unless_the_race_is_older(by_progress, places):
    digger, hoarder = guests("Digger", "Hoarder")
    code = running_race(digger, hoarder)
    race_store.change(code, lambda race: replace(race, places_by_progress=by_progress))
    play(code, digger, ["4b", "2a", "8d", "18", "7c", "resign"])
    play(code, hoarder, ["6d", "6b", "resign"])
    seats = race_data(find_race(code), None).seats
    assert seats[0].home < seats[1].home
    assert seats[0].progress > seats[1].progress
    run_worker()
    expire(code)
    assert [seat.place for seat in seats] == places
    assert [seat.place for seat in race_data(find_race(code), None).seats] == places
    assert [Game.objects.get(pk=seat.game).place for seat in seats] == places
