"""How far a game has come: the share of its deal's knots that are undone.

A knot is a card in a column that lies on a card which it could not have been played on. No legal
move ties one, and a board without any finishes by itself. Unlike the count of cards home, which
stays low until a game's last seconds, this rises steadily.
"""

from functools import cache, lru_cache
from itertools import chain, pairwise, permutations

from games.freecell.board import Board
from games.freecell.cards import DECK, Card
from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant

WON = 100


def count_knots(board: Board, variant: Variant) -> int:
    return len(set(chain.from_iterable(map(pairwise, board.columns))) - _fitting_pairs(variant))


def percent_done(board: Board, number: int, variant: Variant) -> int:
    """Return the progress of a board that began as that deal. Only a win reaches 100."""
    if board.is_won:
        return WON
    at_deal = _knots_at_deal(number, variant)
    return min(WON - 1, WON * (at_deal - count_knots(board, variant)) // at_deal)


@lru_cache(maxsize=4096)
def _knots_at_deal(number: int, variant: Variant) -> int:
    return count_knots(deal(number), variant)


@cache
def _fitting_pairs(variant: Variant) -> frozenset[tuple[Card, Card]]:
    """Return each card together with each that may lie on it."""
    stacks = Rules(variant).stacks
    return frozenset((under, card) for under, card in permutations(DECK, 2) if stacks(card, under))
