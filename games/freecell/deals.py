"""Microsoft's numbered deals, with FreeCell Pro's extension past 2³¹."""

import re
from collections.abc import Iterator
from functools import lru_cache

from games.freecell.board import COLUMN_COUNT, Board
from games.freecell.cards import DECK

FIRST_DEAL = 1
LAST_DEAL = 2**33 - 1

# Separators must group thousands, so that "1.5" is refused and never read as 15.
_TYPED_NUMBER = re.compile(r"#?\s*(\d{1,20}|\d{1,3}(?:[\s,.'’_]\d{3}){1,6})")


class NoSuchDealError(ValueError):
    def __init__(self) -> None:
        super().__init__(f"A deal is a whole number from {FIRST_DEAL} to {LAST_DEAL:,}.")


@lru_cache(maxsize=256)
def deal(number: int) -> Board:
    _check_range(number)
    deck = list(DECK)
    dealt = []
    for draw in _draws(number):
        position = draw % len(deck)
        dealt.append(deck[position])
        deck[position] = deck[-1]
        deck.pop()
    return Board(tuple(tuple(dealt[column::COLUMN_COUNT]) for column in range(COLUMN_COUNT)))


def parse_deal_number(text: str) -> int:
    """Read a number as people write it: "617", " #11,982 " or "11 982"."""
    match = _TYPED_NUMBER.fullmatch(text.strip())
    if not match:
        raise NoSuchDealError
    number = int(re.sub(r"\D", "", match[1]))
    _check_range(number)
    return number


def _check_range(number: int) -> None:
    if not FIRST_DEAL <= number <= LAST_DEAL:
        raise NoSuchDealError


def _draws(number: int) -> Iterator[int]:
    """Yield the random numbers that shuffle this deal, one for each card."""
    state = number % 2**32
    for _ in DECK:
        state = (state * 214013 + 2531011) % 2**32
        high_bits = state >> 16
        if number >= 2**32:
            yield high_bits + 1
        elif number >= 2**31:
            yield high_bits | 0x8000
        else:
            yield high_bits & 0x7FFF
