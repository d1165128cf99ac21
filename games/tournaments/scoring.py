"""What a player's games in a tournament add up to. Pure."""

from collections.abc import Collection
from typing import NamedTuple, Self

# Each is more than twenty deals can reach, so that a figure outweighs all that come after it.
_MOST_MS = 10**9
_MOST_PROGRESS = 10**4


class AttemptResult(NamedTuple):
    # None unless it is a win.
    time_ms: int | None
    progress: int
    flagged: bool
    voided: bool = False


class EntryScore(NamedTuple):
    wins: int
    # Of the wins alone.
    total_ms: int
    # The sum of every game's percentage.
    progress: int

    def pack(self) -> int:
        """One number to sort by, lowest first: most wins, least time, most progress."""
        return (self.total_ms - self.wins * _MOST_MS + 1) * _MOST_PROGRESS - 1 - self.progress

    @classmethod
    def unpack(cls, packed: int) -> Self:
        rest, shortfall = divmod(packed, _MOST_PROGRESS)
        negated_wins, total_ms = divmod(rest, _MOST_MS)
        return cls(-negated_wins, total_ms, _MOST_PROGRESS - 1 - shortfall)


def packed_score(results: Collection[AttemptResult]) -> int | None:
    """The score of these games, or None if there are none."""
    times = [result.time_ms for result in results if result.time_ms is not None]
    score = EntryScore(len(times), sum(times), sum(result.progress for result in results))
    return score.pack() if results else None
