"""Moves that name cards and not piles, such as "JH to QC", "2D to temp" and "3D out"."""

import re
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from games.freecell.board import Board
from games.freecell.cards import SUIT, Card
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.solutions.spelling import ANY_CELL, read_card

_CARD_MOVE = re.compile(
    r"""
    (?: move \  )? (?P<card> \w\w?[\w♣♦♥♠♧♢♡♤] | [♣♦♥♠♧♢♡♤]\w\w? )
    (?P<link> \ (?: to | on | onto ) \  | \ ? (?: -> | → ) \ ? | \  ) (?: (?: an? | the ) \  )?
    (?: (?P<cell> temp | (?: free\ ? )? cell )
      | (?P<column> empty (?: \ (?: pile | column | stack ) )? | space )
      | (?P<home> out | home | foundations? )
      | (?P<onto> \S{2,3}? )
    ) \.?
    """,
    re.IGNORECASE | re.VERBOSE,
)


class PileKind(Enum):
    CELL = auto()
    COLUMN = auto()
    HOME = auto()


class Obstacle(StrEnum):
    """Why a move finds no pile. The rules know only moves that name their piles."""

    ALREADY_HOME = "already_home"
    COVERED = "covered"
    TARGET_NOT_FREE = "target_not_free"
    NO_EMPTY_COLUMN = "no_empty_column"
    NO_FREE_CELL = "no_free_cell"


class NoPileError(Exception):
    def __init__(self, reason: Obstacle) -> None:
        super().__init__(reason)
        self.reason = reason


class CardMove(NamedTuple):
    card: Card
    target: Card | PileKind
    # As it was written, for messages.
    text: str

    def between_piles(self, board: Board) -> Move:
        """Convert this to a move between piles, which carries the cards that lie on this one.

        Raises NoPileError.
        """
        source, length = _pile_of(self.card, board)
        if source == HOME:
            raise NoPileError(Obstacle.ALREADY_HOME)
        if self.target is PileKind.COLUMN:
            if () not in board.columns:
                raise NoPileError(Obstacle.NO_EMPTY_COLUMN)
            return Move(source, COLUMNS[board.columns.index(())], length)
        if isinstance(self.target, PileKind):
            if length > 1:
                raise NoPileError(Obstacle.COVERED)
            return Move(source, ANY_CELL if self.target is PileKind.CELL else HOME)
        target, depth = _pile_of(self.target, board)
        is_on_another_foundation = target == HOME and SUIT[self.card] != SUIT[self.target]
        if target in CELLS or depth > 1 or is_on_another_foundation:
            raise NoPileError(Obstacle.TARGET_NOT_FREE)
        return Move(source, target, length)

    def __str__(self) -> str:
        return self.text


def read_card_move(text: str) -> CardMove | None:
    match = _CARD_MOVE.fullmatch(" ".join(text.replace('"', " ").split()))
    if not match or not (card := read_card(match["card"])):
        return None
    if not match["onto"]:
        place = (
            PileKind.CELL
            if match["cell"]
            else PileKind.COLUMN
            if match["column"]
            else PileKind.HOME
        )
        return CardMove(card, place, match[0])
    # Two cards with only a space between them are a column, or two moves such as 2c 8h.
    onto = read_card(match["onto"]) if match["link"].strip() else None
    return CardMove(card, onto, match[0]) if onto else None


def _pile_of(card: Card, board: Board) -> tuple[str, int]:
    """Return the name of the card's pile, and how many cards there are from it to the free end."""
    for name, column in zip(COLUMNS, board.columns, strict=True):
        if card in column:
            return name, len(column) - column.index(card)
    return (CELLS[board.cells.index(card)] if card in board.cells else HOME), 1
