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
from games.solver.kernels.positions import (
    CELL_FLOOR,
    COLUMN_FLOOR,
    COLUMNS,
    PILES,
    Position,
    VariantFlags,
    room,
    run_of,
    unpack_move,
)


class Weights(NamedTuple):
    """What each feature of a position adds to its estimate."""

    move: int  # A move already made.
    out: int  # A card that is not home.
    lag: int  # A rank that is not all home.
    cramped: int  # Having no room. It halves with each free cell or empty column.
    cell: int  # A card in a cell,
    cell_rank: int  # and each rank that it has.
    base: int  # A card at the base of a column,
    base_rank: int  # and each rank that it is short of a king.
    loose: int  # A card that is out of sequence,
    blocking: int  # if there is a lower card beneath it,
    suit_blocking: int  # and if that is of its own suit.
    over_next: int  # For any card in a column, each card beneath it that is next to go home,
    over_second: int  # each that follows one of those,
    over_lowest: int  # and each of the lowest rank in play.


@kernel
def estimate(position: Position, variant: VariantFlags, weights: Weights) -> int:
    cells, columns = room(position)
    out = EVERY_CARD ^ position.home
    total = weights.out * count(out) + weights.lag * (13 - (first(out) >> 2))
    total += _room_cost(cells + columns, weights)
    for pile in range(PILES):
        card, beneath = position.tops[pile], _cards_in_column(position, pile)
        while card < CARDS:
            beneath &= ~(1 << card)
            total += _lying_cost(card, position.under[card], beneath, variant, weights)
            total += _covering_cost(beneath, position.home, weights)
            card = position.under[card]
    return total


@kernel
def change(
    position: Position, move: int, spaces: int, variant: VariantFlags, weights: Weights
) -> int:
    """Return how a move changes the estimate, if no card goes home.

    `spaces` is the number of free cells and empty columns before the move.
    """
    source, target, length = unpack_move(move)
    head, run = run_of(position, source, length)
    under, old = position.under[head], _cards_in_column(position, source) & ~run
    onto, new = position.tops[target], _cards_in_column(position, target)
    spaces_after = spaces + (under == COLUMN_FLOOR) + (under == CELL_FLOOR) - (onto >= CARDS)
    return (
        _lying_cost(head, onto, new, variant, weights)
        - _lying_cost(head, under, old, variant, weights)
        + length * _covering_cost(new, position.home, weights)
        - length * _covering_cost(old, position.home, weights)
        + _room_cost(spaces_after, weights)
        - _room_cost(spaces, weights)
    )


@kernel
def _cards_in_column(position: Position, pile: int) -> int:
    return position.columns[pile] if pile < COLUMNS else 0


@kernel
def _room_cost(spaces: int, weights: Weights) -> int:
    return weights.cramped >> spaces


@kernel
def _lying_cost(
    card: int, under: int, beneath: int, variant: VariantFlags, weights: Weights
) -> int:
    """Return the cost of `card` lying on `under`, with the set `beneath` in the column below it."""
    if under >= CELL_FLOOR:
        return weights.cell + weights.cell_rank * (card >> 2)
    if under == COLUMN_FLOOR:
        return weights.base + weights.base_rank * (12 - (card >> 2))
    lower = beneath & below_rank_of(card)
    loose = (
        weights.loose
        + weights.blocking * (lower != 0)
        + weights.suit_blocking * (lower & CLUBS << (card & 3) != 0)
    )
    return loose * (not has(holders(card, variant.by_suit), under))


@kernel
def _covering_cost(beneath: int, home: int, weights: Weights) -> int:
    wanted = next_home(home)
    return (
        weights.over_next * count(beneath & wanted)
        + weights.over_second * count(beneath & wanted << 4)
        + weights.over_lowest * count(beneath & ACES << (first(wanted) & 60))
    )
