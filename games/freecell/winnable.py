"""Which deals are known to be winnable, and which are known not to be."""

import hashlib
import secrets
from functools import cache
from importlib.resources import files

from games.freecell.board import CELL_COUNT
from games.freecell.rules import Variant

# Solvers have settled each of the first million FreeCell deals. All but these can be won.
FREECELL_SETTLED = 1_000_000
FREECELL_LOST = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})

# Up to this deal, scripts/settle-deals lists those that it wins as Baker's Game, and those that it
# wins as FreeCell with two cells. It proves the other deals of Baker's Game lost.
LISTS_SETTLED = 10_000


def draw_winnable(variant: Variant, cells: int = CELL_COUNT) -> int:
    """Pick a random deal that is known to be winnable.

    It assumes four cells in Baker's Game, and at least two in the other variants.
    """
    if variant == Variant.BAKERS:
        return secrets.choice(_listed("bakers_won"))
    # A FreeCell solution is also a relaxed one.
    if cells < CELL_COUNT:
        return secrets.choice(_listed("two_cells_won"))
    while (number := secrets.randbelow(FREECELL_SETTLED) + 1) in FREECELL_LOST:
        pass
    return number


def is_known_lost(variant: Variant, number: int) -> bool:
    return number in known_lost(variant)


def known_lost(variant: Variant) -> frozenset[int]:
    if variant == Variant.BAKERS:
        return _lost_as_bakers()
    return FREECELL_LOST if variant == Variant.FREECELL else frozenset()


def winnable_for(name: str) -> int:
    """Pick a winnable FreeCell deal that is always the same for this name."""
    number = int.from_bytes(hashlib.sha256(name.encode()).digest()) % FREECELL_SETTLED + 1
    # No two lost deals are neighbours.
    return number + (number in FREECELL_LOST)


def is_known_won_with_two_cells(variant: Variant, number: int) -> bool:
    return variant != Variant.BAKERS and number in _listed("two_cells_won")


@cache
def _lost_as_bakers() -> frozenset[int]:
    return frozenset(range(1, LISTS_SETTLED + 1)).difference(_listed("bakers_won"))


@cache
def _listed(name: str) -> tuple[int, ...]:
    listing = files("games.freecell").joinpath(f"{name}.txt").read_text()
    return tuple(int(number) for number in listing.split())
