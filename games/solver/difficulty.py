"""How hard a deal is, from the effort that the solver spends on it."""

from bisect import bisect_right
from enum import StrEnum

from games.freecell.rules import Variant

BANDS = 21

# The least effort of each band but the first.
THRESHOLDS: dict[Variant, tuple[int, ...]] = dict.fromkeys(Variant, tuple(range(1000, 5000, 200)))


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @classmethod
    def of_band(cls, band: int) -> "Difficulty":
        return list(cls)[band * len(cls) // BANDS]

    @property
    def bands(self) -> range:
        width = BANDS // len(Difficulty)
        first = list(Difficulty).index(self) * width
        return range(first, first + width)


def band_of(variant: Variant, effort: int) -> int:
    """From 0 to 20. Each band holds an equal share of the variant's winnable four-cell deals."""
    return bisect_right(THRESHOLDS[variant], effort)
