"""Where the 52 cards lie."""

from typing import NamedTuple, Self, TypeAlias, TypedDict

from games.freecell.cards import SUITS, Card

COLUMN_COUNT = 8
CELL_COUNT = 4

Column: TypeAlias = tuple[Card, ...]


class BoardData(TypedDict):
    columns: list[list[Card]]
    cells: list[Card | None]
    foundations: dict[str, int]


class Board(NamedTuple):
    """The cards in the columns, the cells and the foundations.

    A column's last card is its free one. `foundations` holds each suit's top rank.
    """

    columns: tuple[Column, ...]
    cells: tuple[Card | None, ...] = (None,) * CELL_COUNT
    foundations: tuple[int, ...] = (0,) * len(SUITS)

    @property
    def home(self) -> int:
        """Return how many cards are on the foundations."""
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.home == 52

    def to_data(self) -> BoardData:
        return {
            "columns": [list(column) for column in self.columns],
            "cells": list(self.cells),
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
        }

    @classmethod
    def from_data(cls, data: BoardData) -> Self:
        return cls(
            columns=tuple(tuple(column) for column in data["columns"]),
            cells=tuple(data["cells"]),
            foundations=tuple(data["foundations"][suit] for suit in SUITS),
        )
