"""One attempt at a deal, as an immutable value: the board, and the earlier boards for undo."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import NamedTuple, Self

from games.freecell.board import Board
from games.freecell.notation import Move
from games.freecell.refusals import IllegalMoveError, Reason
from games.freecell.rules import Rules


class ActionType(StrEnum):
    MOVE = "move"
    UNDO = "undo"
    RESTART = "restart"
    RESIGN = "resign"


class Action(NamedTuple):
    """Something a player does. As text it is the move itself, or else the type's name."""

    type: ActionType
    move: Move | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        if text in (ActionType.UNDO, ActionType.RESTART, ActionType.RESIGN):
            return cls(ActionType(text))
        return cls.of_move(text)

    @classmethod
    @cache
    def of_move(cls, text: str) -> Self:
        """Parse a move's action.

        It is cached, so all histories share the few thousand there are.
        """
        return cls(ActionType.MOVE, Move.parse(text))

    def __str__(self) -> str:
        return str(self.move or self.type)


@dataclass(frozen=True, slots=True, eq=False)
class Play:
    rules: Rules
    board: Board
    # The length of the line: a run counts one, autoplay nothing.
    moves: int = 0
    last_move: Move | None = None
    previous: "Play | None" = field(default=None, repr=False)

    @property
    def line(self) -> list[Move]:
        """Return the moves that stand after undos and restarts."""
        line = []
        play = self
        while play.previous and play.last_move:
            line.append(play.last_move)
            play = play.previous
        return line[::-1]

    def move(self, move: Move) -> "Play":
        return Play(self.rules, self.rules.play(self.board, move), self.moves + 1, move, self)

    def undo(self) -> "Play":
        """Take back the last move together with its autoplay."""
        if self.previous is None:
            raise IllegalMoveError(Reason.NOTHING_TO_UNDO)
        return self.previous

    def restart(self) -> "Play":
        play = self
        while play.previous:
            play = play.previous
        return play

    def apply(self, action: Action) -> "Play":
        """Return the play after `action`. Resigning leaves the cards where they are."""
        if action.move:
            return self.move(action.move)
        if action.type is ActionType.UNDO:
            return self.undo()
        if action.type is ActionType.RESTART:
            return self.restart()
        return self

    def apply_all(self, actions: Iterable[Action]) -> "Play":
        play = self
        for action in actions:
            play = play.apply(action)
        return play


def line_of(actions: Iterable[Action]) -> list[Move]:
    """Return the moves that stand after undos and restarts. The actions must be legal."""
    line: list[Move] = []
    for action in actions:
        if action.move:
            line.append(action.move)
        elif action.type is ActionType.UNDO:
            line.pop()
        elif action.type is ActionType.RESTART:
            line.clear()
    return line
