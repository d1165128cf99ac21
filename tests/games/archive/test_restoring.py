"""One game has one result, even when Redis loses a win that has reached the archive."""

import pytest

from games.models import Game
from games.restoring import restore_lost_results
from games.rooms import actions
from games.rooms.queries import find_race
from games.store import race_store
from games.store.connections import client
from tests.support.engine import age, guests, live_history, lobby, play, run_worker, running_race
from tests.support.reference import solution
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("storage")
LINE = solution()


@pytest.fixture
def save_redis(settings):
    """Returns a function that takes Redis back to how it was at the call."""

    def own_keys():
        return client().keys(f"{settings.REDIS_PREFIX}*")

    def save():
        saved = {key: client().dump(key) for key in own_keys()}

        def go_back():
            client().delete(*own_keys())
            for key, value in saved.items():
                client().restore(key, 0, value)

        return go_back

    return save


@pytest.fixture
def after_the_loss(save_redis):
    """Ann has won after 10 s, which the archive knows and Redis no longer does."""
    ann, bo = guests("Ann", "Bo")
    code = running_race(ann, bo, deal=1, rounds=2)
    age(code, 10_000)
    play(code, ann, LINE[:-1])
    go_back = save_redis()
    play(code, ann, LINE[-1:])
    run_worker()
    go_back()
    return code, ann, bo


def assert_ann_won(code):
    stored = Game.objects.order_by("seat").values_list("status", "time_ms", "place")
    race = race_store.load(code)
    assert [*stored] == [
        (race.status_of(seat), race.time_of(seat), race.places()[seat.game_id])
        for seat in race.seats
    ]
    assert [(status, place) for status, _, place in stored] == [("won", 1), ("won", 2)]
    next_round = find_race(race.next).round
    assert {tally.person.name: tally.wins for tally in next_round.earlier} == {"Ann": 1, "Bo": 0}


@pytest.mark.parametrize("again", [LINE[-1:], ["resign"], []], ids=["wins", "resigns", "is gone"])
def test_the_first_result_stands_whatever_its_player_does_next(after_the_loss, again):
    code, ann, bo = after_the_loss
    age(code, 20_000)
    play(code, bo, LINE)
    age(code, 10_000)
    play(code, ann, again)
    age(code, 3_600_000)
    run_worker()
    assert_ann_won(code)


def test_the_worker_gives_the_win_back_before_anyone_else_has_finished(after_the_loss):
    code, ann, bo = after_the_loss
    restore_lost_results()
    assert len(live_history(race_store.load(code).seats[0].game_id)) == len(LINE)
    with refused("game_over"):
        play(code, ann, ["resign"])
    age(code, 20_000)
    play(code, bo, LINE)
    run_worker()
    assert_ann_won(code)


def test_a_race_that_was_played_does_not_become_a_lobby_again(save_redis):
    (ann,) = guests("Ann")
    code = lobby(ann)
    go_back = save_redis()
    play(actions.start(code, ann).code, ann, LINE)
    run_worker()
    go_back()
    restore_lost_results()
    assert find_race(code).status == "finished"
