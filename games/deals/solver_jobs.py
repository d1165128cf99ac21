"""What the solver's process can be asked, what it answers, and how both are spelled in Redis."""

import hashlib
from enum import StrEnum
from typing import NamedTuple, Self

import orjson

from games.freecell.board import Board
from games.freecell.notation import Move
from games.freecell.rules import Rules, Variant
from games.solver.answers import Verdict


class Lane(StrEnum):
    """A queue with a thread of its own, so that a hint never waits for a review."""

    QUICK = "quick"
    SLOW = "slow"


class Task(StrEnum):
    # Can the board be won?
    JUDGE = "judge"
    # By what line, short enough to follow?
    HINT = "hint"
    # By what line, as short as we can make it?
    PAR = "par"
    # Where along these moves could it last be won?
    TRACE = "trace"

    @property
    def lane(self) -> Lane:
        return Lane.QUICK if self in (Task.JUDGE, Task.HINT) else Lane.SLOW


class Job(NamedTuple):
    task: Task
    rules: Rules
    board: Board
    moves: tuple[Move, ...] = ()

    @property
    def id(self) -> str:
        return hashlib.blake2b(self.write(), digest_size=16).hexdigest()

    def write(self) -> bytes:
        return orjson.dumps((self.task, self.rules, self.board.to_data(), _write_line(self.moves)))

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        task, rules, board, moves = orjson.loads(text)
        rules = Rules(Variant(rules["variant"]), rules["cells"], rules["autoplay"])
        return cls(Task(task), rules, Board.from_data(board), _read_line(moves))


class Finding(NamedTuple):
    """A job's answer. The verdict is on the position that the job ends in."""

    verdict: Verdict
    # It wins from that position or, for a trace, from the last that is proven winnable.
    line: tuple[Move, ...] = ()
    # For a trace, in moves made: the last position proven winnable, and the first proven lost.
    last_winnable: int | None = None
    first_lost: int | None = None

    def write(self) -> bytes:
        return orjson.dumps((self.verdict, _write_line(self.line), *self[2:]))

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        verdict, line, last_winnable, first_lost = orjson.loads(text)
        return cls(Verdict(verdict), _read_line(line), last_winnable, first_lost)


def _write_line(line: tuple[Move, ...]) -> str:
    return " ".join(map(str, line))


def _read_line(text: str) -> tuple[Move, ...]:
    return tuple(map(Move.parse, text.split()))
