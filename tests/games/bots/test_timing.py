from itertools import pairwise
from statistics import fmean, median

import pytest

from games.bots import timing
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.race.seats import Pace
from tests.support.reference import solution


def plan(game_id="game", pace=Pace.STEADY, autoplay=True):
    line = [Move.parse(text) for text in solution(autoplay=autoplay)]
    return timing.plan(game_id, pace, Rules(autoplay=autoplay), deal(1), line)


def pauses(planned):
    return [later.at_ms - earlier.at_ms for earlier, later in pairwise(planned)]


def test_a_plan_is_the_line_at_times_that_the_game_decides():
    assert [str(entry.action) for entry in plan()] == solution()
    assert plan("one") == plan("one") != plan("another")


@pytest.mark.parametrize(("pace", "seconds"), list(zip(Pace, [360, 180, 90, 45], strict=True)))
def test_games_spread_around_their_pace(pace, seconds):
    shares = [plan(str(game), pace)[-1].at_ms / 1000 / seconds for game in range(50)]
    assert fmean(shares) == pytest.approx(1, abs=0.04)
    assert 0.8 <= min(shares) < 0.92
    assert 1.08 < max(shares) <= 1.2


@pytest.mark.parametrize("autoplay", [True, False])
def test_a_bot_looks_first_thinks_unevenly_and_ends_quickly(autoplay):
    planned = plan(autoplay=autoplay)
    between = pauses(planned)
    assert planned[0].at_ms > 2 * fmean(between)
    assert max(between) > 3 * median(between)
    assert fmean(between[-3:]) < fmean(between) / 2
    assert min(pauses(plan(pace=Pace.EXPERT, autoplay=autoplay))) >= timing.HAND_MS


def test_a_late_bot_hurries_a_little_and_a_punctual_one_not_at_all():
    planned = plan()
    pause = planned[5].at_ms - planned[4].at_ms
    assert timing.next_due(planned, 5, planned[4].at_ms) == planned[5].at_ms
    assert timing.next_due(planned, 5, 900_000) == 900_000 + round(0.8 * pause)
