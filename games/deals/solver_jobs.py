"""What the solver's process can be asked, what it answers, and how both are spelled in Redis."""

import hashlib
from enum import StrEnum
from typing import NamedTuple, Self

import orjson

from games.freecell.board import Board
from games.freecell.notation import Move
from games.freecell.rules import Rules, Variant
from games.solver.answers import Verdict
from games.solver.distances import Detour, Distances, Line


class Lane(StrEnum):
    """A queue with a thread of its own, so that a hint never waits for a review."""

    QUICK = "quick"
    SLOW = "slow"
    # A review's verdict does not wait for another's distances either.
    DISTANCES = "distances"


class Task(StrEnum):
    # Can the board be won?
    JUDGE = "judge"
    # By what line, short enough to follow?
    HINT = "hint"
    # By what line, as short as we can make it?
    PAR = "par"
    # Where along these moves could it last be won?
    TRACE = "trace"
    # How far from a win was it after each of these moves?
    MEASURE = "measure"

    @property
    def lane(self) -> Lane:
        if self is Task.MEASURE:
            return Lane.DISTANCES
        return Lane.QUICK if self in (Task.JUDGE, Task.HINT) else Lane.SLOW


class Job(NamedTuple):
    task: Task
    rules: Rules
    board: Board
    moves: Line = ()
    # For a measure: a line that wins after `moves`, and par's from `board`.
    known_lines: tuple[Line, ...] = ()

    @property
    def id(self) -> str:
        return hashlib.blake2b(self.write(), digest_size=16).hexdigest()

    def write(self) -> bytes:
        lines = map(_write_line, (self.moves, *self.known_lines))
        return orjson.dumps((self.task, self.rules, self.board.to_data(), *lines))

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        task, rules, board, moves, *known = orjson.loads(text)
        rules = Rules(Variant(rules["variant"]), rules["cells"], rules["autoplay"])
        known_lines = tuple(map(_read_line, known))
        return cls(Task(task), rules, Board.from_data(board), _read_line(moves), known_lines)


class Finding(NamedTuple):
    """A job's answer. The verdict is on the position that the job ends in."""

    verdict: Verdict
    # It wins from that position or, for a trace, from the last that is proven winnable.
    line: Line = ()
    # For a trace, in moves made: the last position proven winnable, and the first proven lost.
    last_winnable: int | None = None
    first_lost: int | None = None
    # For a measure.
    distances: Distances = Distances()

    @property
    def losing_move(self) -> int | None:
        """The move that lost, from 1. None unless both positions around it are proven."""
        is_pinned = self.last_winnable is not None and self.first_lost == self.last_winnable + 1
        return self.first_lost if is_pinned else None

    def write(self) -> bytes:
        known, detours = self.distances
        spelled = [(*detour[:-1], _write_line(detour.better_line)) for detour in detours]
        turn = self.last_winnable, self.first_lost
        return orjson.dumps((self.verdict, _write_line(self.line), *turn, known, *spelled))

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        verdict, line, last_winnable, first_lost, *measured = orjson.loads(text)
        known, *spelled = measured or [[]]
        distances = Distances(
            tuple((made, to_go) for made, to_go in known),
            tuple(Detour(start, end, n, _read_line(better)) for start, end, n, better in spelled),
        )
        return cls(Verdict(verdict), _read_line(line), last_winnable, first_lost, distances)


def _write_line(line: Line) -> str:
    return " ".join(map(str, line))


def _read_line(text: str) -> Line:
    return tuple(map(Move.parse, text.split()))
