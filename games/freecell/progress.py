"""How far a game has come: the share of its deal's knots that are undone.

A knot is a card in a column that lies on a card which it could not have been played on. No legal
move ties one, and a board without any finishes by itself. Unlike the count of cards home, which
stays low until a game's last seconds, this rises steadily.
"""

from functools import lru_cache
from itertools import pairwise, repeat

from games.freecell.board import Board, Column
from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant

WON = 100


def count_knots(board: Board, variant: Variant) -> int:
    return sum(map(_knots_in, board.columns, repeat(variant)))


def percent_done(board: Board, number: int, variant: Variant) -> int:
    """Return the progress of a board that began as that deal. Only a win reaches 100."""
    if board.is_won:
        return WON
    at_deal = _knots_at_deal(number, variant)
    return min(WON - 1, WON * (at_deal - count_knots(board, variant)) // at_deal)


@lru_cache(maxsize=4096)
def _knots_at_deal(number: int, variant: Variant) -> int:
    return count_knots(deal(number), variant)


@lru_cache(maxsize=8192)
def _knots_in(column: Column, variant: Variant) -> int:
    """Count one column's knots. They are remembered, since a move leaves most columns alone."""
    stacks = Rules(variant).stacks
    return sum(not stacks(card, under) for under, card in pairwise(column))
