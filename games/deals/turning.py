"""Where along a line a game stopped being winnable. Pure.

A position that leads to a winnable one is winnable, and all that follow a lost one are lost. So
each verdict settles one side of itself, and only an unknown settles nothing.
"""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from games.solver.answers import Verdict


class Turn(NamedTuple):
    """Where a game turned. Positions count moves made, and any between these two are unknown."""

    verdict: Verdict
    last_winnable: int | None
    first_lost: int | None


def find_turn(moves: int, judge: Callable[[int], Verdict]) -> Turn:
    """Search a line of so many moves for its turn. The verdict is on the last position."""
    verdicts: dict[int, Verdict] = {}

    def at(made: int) -> Verdict:
        if made not in verdicts:
            verdicts[made] = judge(made)
        return verdicts[made]

    def having(verdict: Verdict) -> list[int]:
        return [made for made, found in verdicts.items() if found is verdict]

    positions = range(moves + 1)
    if at(moves) is not Verdict.WINNABLE:
        # Close in from each side in turn, since an unknown in the middle stops a single search.
        bisect_left(positions, True, key=lambda made: at(made) is Verdict.LOST)
        start = max(having(Verdict.WINNABLE), default=0)
        stop = min(having(Verdict.LOST), default=moves)
        bisect_left(positions, True, start, stop, key=lambda made: at(made) is not Verdict.WINNABLE)
    last_winnable = max(having(Verdict.WINNABLE), default=None)
    first_lost = min(having(Verdict.LOST), default=None)
    return Turn(Verdict.LOST if first_lost is not None else at(moves), last_winnable, first_lost)
