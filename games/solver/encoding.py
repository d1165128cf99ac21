"""Converts boards and moves to the kernels' formats, and packed moves back to `Move`."""

from collections.abc import Iterable

from games.freecell.board import Board
from games.freecell.cards import DECK, RANKS
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.freecell.rules import Rules, Variant
from games.solver.kernels.positions import CELL_FLOOR, CLOSED_CELL_FLOOR, COLUMN_FLOOR, VariantFlags

VARIANTS = {
    variant: VariantFlags(variant is Variant.BAKERS, variant is Variant.RELAXED)
    for variant in Variant
}

_CARDS = {card: index for index, card in enumerate(DECK)}
_MOVES = {
    source | target << 4 | length << 8: Move(source_name, target_name, length or None)
    for source, source_name in enumerate(COLUMNS + CELLS)
    for target, target_name in enumerate(COLUMNS + CELLS + HOME)
    for length in range(len(RANKS) + 1)
}
_PACKED = {move: packed for packed, move in _MOVES.items()}


def encode_board(board: Board, rules: Rules) -> bytes:
    piles = []
    for column in board.columns:
        piles.append(COLUMN_FLOOR)
        piles += map(_CARDS.__getitem__, column)
    for index, card in enumerate(board.cells):
        piles.append(CELL_FLOOR if index < rules.cells else CLOSED_CELL_FLOOR)
        if card:
            piles.append(_CARDS[card])
    return bytes(piles)


def encode_line(line: Iterable[Move]) -> list[int]:
    return [*map(_PACKED.__getitem__, line)]


def decode_line(moves: Iterable[int]) -> tuple[Move, ...]:
    return tuple(map(_MOVES.__getitem__, moves))
