"""What the solver says of a position."""

from enum import StrEnum
from typing import NamedTuple

from games.freecell.notation import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    # A proof: every position within reach was tried.
    LOST = "lost"
    # The budget ended first.
    UNKNOWN = "unknown"


class Answer(NamedTuple):
    verdict: Verdict
    # The moves that win, as played under the rules that were asked about.
    line: tuple[Move, ...] = ()
    # How many positions the search went through.
    nodes: int = 0
