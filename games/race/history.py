"""One game's history, and whether another action may be added to it. Pure."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from games.freecell.deals import deal
from games.freecell.notation import HOME, Move
from games.freecell.play import Action, ActionType, Play
from games.freecell.rules import Rules
from games.problems import Problem, ProblemError
from games.race.seats import GameStatus, Progress

# Keeps a snapshot, which carries the whole history, well inside Daphne's 1 MiB.
MAX_ACTIONS = 10_000

EMPTY_DIGEST = 0x811C9DC5


class Entry(NamedTuple):
    at_ms: int
    action: Action


class Submission(NamedTuple):
    """An action as a client sends it. `base` is the digest of the history that it builds on."""

    seq: int
    action: Action
    base: int | None = None


def extend_digest(digest: int, action: Action) -> int:
    """Add an action to a 32-bit FNV-1a digest, which a browser can compute on plain HTTP too."""
    for byte in f"{action} ".encode():
        digest = ((digest ^ byte) * 0x01000193) & 0xFFFFFFFF
    return digest


class GameHistory:
    """A game's actions so far, and the position that they lead to."""

    def __init__(self, rules: Rules, deal_number: int, history: Iterable[Entry] = ()) -> None:
        self.play = Play(rules, deal(deal_number))
        self.entries: list[Entry] = []
        self.status = GameStatus.PLAYING
        self.undos = 0
        self._digests = [EMPTY_DIGEST]
        self.extend(history)

    @property
    def seq(self) -> int:
        return len(self.entries)

    def has(self, submission: Submission) -> bool:
        """Whether this very action is in the history already."""
        return (
            0 < submission.seq <= self.seq
            and self.entries[submission.seq - 1].action == submission.action
            and submission.base in (None, self._digests[submission.seq - 1])
        )

    def check(self, submission: Submission) -> Play:
        """The play that the action would lead to. Raises ProblemError or IllegalMoveError."""
        if submission.seq <= self.seq:
            raise ProblemError(Problem.SEQ_USED)
        if self.status.has_ended:
            raise ProblemError(Problem.GAME_OVER)
        if submission.seq > self.seq + 1:
            raise ProblemError(Problem.SEQ_GAP)
        if submission.base not in (None, self._digests[-1]):
            raise ProblemError(Problem.DIVERGED)
        if self.seq >= MAX_ACTIONS and submission.action.type is not ActionType.RESIGN:
            raise ProblemError(Problem.TOO_MANY_ACTIONS)
        return self.play.apply(submission.action)

    def progress_after(self, action: Action, play: Play) -> Progress:
        undos = self.undos + (action.type is ActionType.UNDO)
        status = _status_after(action, play)
        closing = closing_moves(play.line) if status is GameStatus.WON else 0
        return Progress(play.board, status, self.seq + 1, play.moves, undos, closing_moves=closing)

    def record(self, entry: Entry, play: Play) -> None:
        self.play = play
        self.entries.append(entry)
        self.status = _status_after(entry.action, play)
        self.undos += entry.action.type is ActionType.UNDO
        self._digests.append(extend_digest(self._digests[-1], entry.action))

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.record(entry, self.play.apply(entry.action))


def closing_moves(line: Sequence[Move]) -> int:
    """How many foundation moves the line ends with."""
    return len(list(takewhile(lambda move: move.target == HOME, reversed(line))))


def _status_after(action: Action, play: Play) -> GameStatus:
    if action.type is ActionType.RESIGN:
        return GameStatus.RESIGNED
    return GameStatus.WON if play.board.is_won else GameStatus.PLAYING
