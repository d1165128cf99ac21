"""A guess at how far a position is from won. It orders the search, and never rules anything out."""

from typing import NamedTuple

from games.solver.kernels.cards import (
    ACES,
    CARDS,
    CLUBS,
    EVERY_CARD,
    below_rank_of,
    count,
    first,
    has,
    holders,
    next_home,
)
from games.solver.kernels.compiling import kernel
from games.solver.kernels.positions import CELL_FLOOR, COLUMNS, PILES, Position, Variant, room


class Weights(NamedTuple):
    """What each of these costs."""

    move: int  # A move already made.
    out: int  # A card that is not home.
    lag: int  # A rank that is not all home.
    cramped: int  # Having no room. It halves with each free cell or empty column.
    cell: int  # A card in a cell,
    cell_rank: int  # and each rank that it has.
    base: int  # A card at the base of a column,
    base_rank: int  # and each rank that it is short of a king.
    loose: int  # A card that is out of sequence,
    loose_blocking: int  # if there is a lower card beneath it,
    suit_blocking: int  # and if that is of its own suit.
    run_blocking: int  # A card in sequence with a lower card beneath it.
    over_lower: int  # For a card in a column, each lower card beneath it,
    over_next: int  # each that is next to go home,
    over_second: int  # each that follows one of those,
    over_lowest: int  # and each of the lowest rank in play.
    over_holder: int  # For a loose card, each card beneath it that it could lie on.


@kernel
def estimate(position: Position, variant: Variant, weights: Weights) -> int:
    home = position.home
    cells, columns = room(position)
    out = EVERY_CARD ^ home
    total: int = weights.out * count(out) + weights.lag * (13 - (first(out) >> 2))
    total += room_cost(cells + columns, weights)
    for pile in range(PILES):
        card = position.tops[pile]
        beneath = position.columns[pile] if pile < COLUMNS else 0
        while card < CARDS:
            beneath &= ~(1 << card)
            total += card_cost(card, position.under[card], beneath, home, variant, weights)
            card = position.under[card]
    return total


@kernel
def room_cost(spaces: int, weights: Weights) -> int:
    return weights.cramped >> spaces


@kernel
def card_cost(
    card: int, under: int, beneath: int, home: int, variant: Variant, weights: Weights
) -> int:
    """For `card` lying on `under`, with the set `beneath` in the column below it."""
    if under >= CELL_FLOOR:
        return weights.cell + weights.cell_rank * (card >> 2)
    if under >= CARDS:
        return weights.base + weights.base_rank * (12 - (card >> 2))
    lower = beneath & below_rank_of(card)
    fitting = holders(card, variant.by_suit)
    in_sequence = weights.run_blocking * (lower != 0)
    loose = (
        weights.loose
        + weights.loose_blocking * (lower != 0)
        + weights.suit_blocking * (lower & CLUBS << (card & 3) != 0)
        + weights.over_holder * count(beneath & fitting)
    )
    wanted = next_home(home)
    cost: int = (
        (in_sequence if has(fitting, under) else loose)
        + weights.over_lower * count(lower)
        + weights.over_next * count(beneath & wanted)
        + weights.over_second * count(beneath & wanted << 4)
        + weights.over_lowest * count(beneath & ACES << (first(wanted) & 60))
    )
    return cost
