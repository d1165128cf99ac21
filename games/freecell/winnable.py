"""Which deals are known to be winnable, and which are known not to be."""

import secrets
from functools import cache
from importlib.resources import files

from games.freecell.rules import Variant

# Solvers have settled each of the first million FreeCell deals. All but these can be won.
FREECELL_SETTLED = 1_000_000
FREECELL_LOST = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})

# scripts/settle-bakers-deals proves each of these won or lost, and lists the won ones.
BAKERS_SETTLED = 10_000


def draw_winnable(variant: Variant) -> int:
    if variant is Variant.BAKERS:
        return secrets.choice(_bakers_won())
    # A FreeCell solution is also a relaxed one.
    while (number := secrets.randbelow(FREECELL_SETTLED) + 1) in FREECELL_LOST:
        pass
    return number


def is_known_lost(variant: Variant, number: int) -> bool:
    if variant is Variant.BAKERS:
        return number <= BAKERS_SETTLED and number not in _bakers_won()
    return variant is Variant.FREECELL and number in FREECELL_LOST


@cache
def _bakers_won() -> tuple[int, ...]:
    listing = files("games.freecell").joinpath("bakers_won.txt").read_text()
    return tuple(int(number) for number in listing.split())
