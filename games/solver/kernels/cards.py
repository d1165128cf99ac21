"""A card is its index in the deck, 4 × rank + suit, and a set of cards has a bit for each."""

from collections.abc import Callable
from typing import Any, cast

from numba.extending import intrinsic

from games.solver.kernels.compiling import kernel

CARDS = 52
EVERY_CARD = (1 << CARDS) - 1
ACES = 0xF
ACES_AND_TWOS = 0xFF
CLUBS = EVERY_CARD // ACES
# Among one rank's four bits: clubs, diamonds, hearts, spades.
RED = 0b0110
BLACK = 0b1001


@intrinsic
def _population_count(_typing: Any, cards: Any) -> Any:
    return cards(cards), lambda _context, builder, _signature, values: builder.ctpop(values[0])


# How many cards a set has, in one instruction.
count = cast(Callable[[int], int], _population_count)


@kernel
def first(cards: int) -> int:
    """Return the lowest card of a set, or 64 if it is empty."""
    return count(~cards & (cards - 1))


@kernel
def has(cards: int, card: int) -> bool:
    return cards >> card & 1 != 0


@kernel
def below_rank_of(card: int) -> int:
    return (1 << (card & ~3)) - 1


@kernel
def holders(card: int, by_suit: bool) -> int:
    """Return the cards that `card` may be put on."""
    suit = card & 3
    suits = 1 << suit if by_suit else BLACK if has(RED, suit) else RED
    return suits << (card & ~3) + 4 & EVERY_CARD


@kernel
def next_home(home: int) -> int:
    """Return the cards that are next on their foundations, given the set that is home."""
    return (home << 4 | ACES) & ~home & EVERY_CARD


@kernel
def due_home(home: int, by_suit: bool) -> int:
    """Return the cards that autoplay takes as soon as they are free."""
    if by_suit:
        return next_home(home)
    both_black = home & home >> 3 & CLUBS
    both_red = home >> 1 & home >> 2 & CLUBS
    return next_home(home) & ((both_black * RED | both_red * BLACK) << 4 | ACES_AND_TWOS)
