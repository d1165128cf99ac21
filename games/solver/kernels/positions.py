"""A position as what each card lies on, which is the same in any order of columns and cells."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from games.solver.kernels.cards import CARDS, EVERY_CARD, due_home, has
from games.solver.kernels.compiling import kernel

# Piles are numbered: the columns, the cells, then home.
COLUMNS = 8
PILES = 12
HOME = 12

# What a card lies on, if not on another. A closed cell is one that the rules have taken away.
COLUMN_FLOOR, CELL_FLOOR, CLOSED_CELL_FLOOR, HOME_FLOOR = range(CARDS, CARDS + 4)

KEY_WORDS = 7

POSITION = np.dtype(
    {
        "names": ["under", "key", "home", "columns", "tops", "parent", "estimate", "depth", "move"],
        "formats": ["56u1", "7i8", "i8", "8i8", "12u1", "i4", "i4", "i4", "i4"],
        # `key` is `under` again, read eight cards at a time.
        "offsets": [0, 0, 56, 64, 128, 140, 144, 148, 152],
        "itemsize": 160,
    }
)
# A record of POSITION. `home` and `columns` are sets of cards, and `tops` has each pile's free
# card, or else its floor. The rest says how the search came here.
Position: TypeAlias = Any


class VariantFlags(NamedTuple):
    """A variant as the kernels take it: whether cards stack by suit, and any run may move."""

    by_suit: bool
    any_run: bool


@kernel
def pack_move(source: int, target: int, length: int) -> int:
    return source | target << 4 | length << 8


@kernel
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8


@kernel
def lay_out(position: Position, piles: bytes) -> None:
    """Fill in `position` from `piles`, which has each pile's floor followed by its cards.

    All other cards are home.
    """
    for card in range(8 * KEY_WORDS):
        position.under[card] = HOME_FLOOR
    position.home = EVERY_CARD
    position.depth = 0
    pile = -1
    for card in piles:
        if card >= CARDS:
            pile += 1
            if pile < COLUMNS:
                position.columns[pile] = 0
        else:
            position.under[card] = position.tops[pile]
            position.home ^= 1 << card
            if pile < COLUMNS:
                position.columns[pile] |= 1 << card
        position.tops[pile] = card


@kernel
def room(position: Position) -> tuple[int, int]:
    """Return how many cells are free, and how many columns empty."""
    cells = columns = 0
    for pile in range(PILES):
        cells += position.tops[pile] == CELL_FLOOR
        columns += position.tops[pile] == COLUMN_FLOOR
    return cells, columns


@kernel
def run_of(position: Position, pile: int, length: int) -> tuple[int, int]:
    """Return the last `length` cards of a pile: the deepest of them, and the set of them all."""
    head = position.tops[pile]
    run = 1 << head
    for _ in range(length - 1):
        head = position.under[head]
        run |= 1 << head
    return head, run


@kernel
def play(position: Position, move: int, variant: VariantFlags) -> None:
    """Make a legal move, with its autoplay."""
    source, target, length = unpack_move(move)
    if target == HOME:
        _send_home(position, source)
    else:
        _carry(position, source, target, length)
    while True:
        due, before = due_home(position.home, variant.by_suit), position.home
        for pile in range(PILES):
            if has(due, position.tops[pile]):
                _send_home(position, pile)
        if position.home == before:
            return


@kernel
def _carry(position: Position, source: int, target: int, length: int) -> None:
    top = position.tops[source]
    head, run = run_of(position, source, length)
    position.tops[source] = position.under[head]
    position.under[head] = position.tops[target]
    position.tops[target] = top
    if source < COLUMNS:
        position.columns[source] ^= run
    if target < COLUMNS:
        position.columns[target] ^= run


@kernel
def _send_home(position: Position, pile: int) -> None:
    card = position.tops[pile]
    position.tops[pile] = position.under[card]
    position.under[card] = HOME_FLOOR
    position.home |= 1 << card
    if pile < COLUMNS:
        position.columns[pile] ^= 1 << card
