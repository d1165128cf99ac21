"""Handicaps that would level a field. Rules of thumb, which the host is free to ignore. Pure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

from games.freecell.board import CELL_COUNT
from games.freecell.rules import Variant
from games.race.seats import Handicap
from games.race.state import RaceState

EARLIER_RACES = 3
STEP_MS = 5000
# The stronger player should still be the favourite.
SHARE_OF_THE_GAP = 0.75
# Nobody enjoys a longer wait. What it leaves of the gap costs a cell, or two.
LONGEST_WAIT_MS = 90_000
MS_PER_CELL = 60_000
MS_PER_RATING_POINT = 200
# Whoever did not solve a deal counts as this much slower than the last who did.
UNSOLVED = 1.5


def suggest(
    race: RaceState, earlier: Sequence[RaceState], ratings: Mapping[str, int]
) -> dict[str, Handicap]:
    """A handicap for each player, from earlier races if two have times there, or from ratings."""
    seated = {seat.player_id for seat in race.seats}
    times = {player: ms for player, ms in _typical_times(earlier).items() if player in seated}
    if len(times) < 2:
        times = {p: -MS_PER_RATING_POINT * rating for p, rating in ratings.items() if p in seated}
    if len(times) < 2:
        return {}
    slowest = max(times.values())
    return {
        player: _handicap_for_gap(SHARE_OF_THE_GAP * (slowest - ms), race)
        for player, ms in times.items()
    }


def _typical_times(races: Sequence[RaceState]) -> dict[str, float]:
    """Each player's median time, as it would have been without their handicaps."""
    times = defaultdict(list)
    for race in races:
        solved = [ms for seat in race.seats if (ms := race.time_of(seat)) is not None]
        for seat in race.seats if solved else ():
            taken = race.time_of(seat) or UNSOLVED * max(solved)
            cells_cost = MS_PER_CELL * (CELL_COUNT - seat.rules.cells)
            times[seat.player_id].append(max(0, taken - seat.delay_ms - cells_cost))
    return {player: median(each) for player, each in times.items()}


def _handicap_for_gap(gap_ms: float, race: RaceState) -> Handicap:
    longest_ms = min(LONGEST_WAIT_MS, race.options.time_limit_s * 1000 // 4)
    cells_taken = 0
    if race.options.variant is not Variant.BAKERS:
        cells_taken = sum(gap_ms - MS_PER_CELL * taken > LONGEST_WAIT_MS for taken in (0, 1))
    wait_ms = min(gap_ms - MS_PER_CELL * cells_taken, longest_ms)
    return Handicap(CELL_COUNT - cells_taken, int(wait_ms // STEP_MS) * STEP_MS)
