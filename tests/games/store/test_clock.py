"""A race's time, when the wall clock is set back or the whole site is away."""

import asyncio

import pytest

from games.rooms.queries import find_race
from games.store import clock, keys, race_store
from games.store.connections import client, new_async_client
from leaderboard.models import RatingChange
from tests.support.api import Caller
from tests.support.engine import age, expire, guests, live_history, play, run_worker, running_race
from tests.support.reference import solution

pytestmark = pytest.mark.usefixtures("storage")
LINE = solution()


def set_clock_back(code, milliseconds):
    """Redis's clock cannot be set, so everything that it has timed moves ahead instead."""
    age(code, -milliseconds)
    shift_clocks("seen", milliseconds)
    shift_clocks("served", milliseconds)


def be_away(milliseconds):
    shift_clocks("served", -milliseconds)


def shift_clocks(field, milliseconds):
    for key in filter(client().exists, map(keys.clock, keys.SHARDS)):
        client().hincrby(key, field, milliseconds)


def send_heartbeat():
    async def send():
        async with new_async_client() as redis:
            await clock.send_heartbeat(redis)
            await redis.connection_pool.disconnect()

    asyncio.run(send())


def test_a_later_winner_stays_behind_and_the_clock_goes_on():
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    code = running_race(ann, bo, cy)
    age(code, 40_000)
    play(code, ann, LINE)
    set_clock_back(code, 30_000)
    race = race_store.load(code)
    assert race.now - race.starts_at >= race.time_of(race.seats[0])

    play(code, bo, LINE)
    age(code, 5000)
    play(code, cy, LINE)
    race = race_store.load(code)
    first, second, third = map(race.time_of, race.seats)
    assert 40_000 <= first < second <= third - 5000
    assert not race.is_interrupted


def test_play_goes_on_when_the_clock_goes_back_to_before_the_start():
    (ann,) = guests("Ann")
    code = running_race(ann)
    game_id = play(code, ann, LINE[:1])
    set_clock_back(code, 3_600_000)
    assert race_store.load(code).status == "racing"
    play(code, ann, LINE[1:2])
    first, second = live_history(game_id)
    assert first.at_ms < second.at_ms


def test_a_race_that_starts_afterwards_runs_by_the_wall_clock():
    (ann,) = guests("Ann")
    set_clock_back(running_race(ann), 3_600_000)
    assert race_store.load(running_race(ann)).now <= clock.now()


@pytest.mark.parametrize("is_back", [True, False], ids=["back in time", "closed while away"])
@pytest.mark.parametrize(("away_ms", "interrupted"), [(20_000, False), (31_000, True)])
def test_a_race_through_a_long_outage_says_so_and_moves_no_rating(away_ms, interrupted, is_back):
    ann, bo = guests("Ann", "Bo")
    code = running_race(ann, bo, deal=None, rated=True)
    play(code, ann, ["resign"])
    be_away(away_ms)
    if is_back:
        send_heartbeat()
    assert Caller().get(f"/races/{code}").json()["interrupted"] == interrupted
    age(code, 3_600_000)
    run_worker()
    assert race_store.load(code).is_interrupted == interrupted
    assert RatingChange.objects.exists() != interrupted
    expire(code)
    assert find_race(code).is_interrupted == interrupted


def test_an_outage_before_the_start_or_after_the_finish_does_not_count():
    (ann,) = guests("Ann")
    earlier = running_race(ann)
    play(earlier, ann, ["resign"])
    race_store.close_overdue()
    be_away(3_600_000)
    later = running_race(ann)
    assert [race_store.load(code).is_interrupted for code in (earlier, later)] == [False, False]
