"""How hard a deal is, from the effort that the solver spends on it."""

from bisect import bisect_right
from enum import StrEnum

from games.freecell.rules import Variant

BANDS = 21

# The least effort of each band but the first, from `python -m bench.solver_bands`.
THRESHOLDS: dict[Variant, tuple[int, ...]] = {
    Variant.FREECELL: (
        715, 791, 860, 919, 986, 1051, 1121, 1202, 1290, 1386,
        1483, 1622, 1785, 1981, 2234, 2606, 3145, 3952, 5383, 8178,
    ),
    Variant.BAKERS: (
        517, 635, 746, 862, 995, 1151, 1345, 1586, 1885, 2280,
        2816, 3510, 4501, 5716, 7328, 9730, 13326, 18561, 28817, 48765,
    ),
    Variant.RELAXED: (
        583, 623, 654, 680, 708, 735, 763, 791, 822, 858,
        897, 945, 998, 1065, 1141, 1250, 1381, 1573, 1924, 2710,
    ),
}  # fmt: skip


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
    """Return the band of an effort, from 0 to 20.

    Each band holds an equal share of the variant's winnable four-cell deals.
    """
    return bisect_right(THRESHOLDS[variant], effort)
