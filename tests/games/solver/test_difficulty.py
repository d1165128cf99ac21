from statistics import correlation, fmean

import pytest

from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant
from games.solver.difficulty import BANDS, THRESHOLDS, Difficulty, band_of

STALE = "The search has changed. Renew THRESHOLDS with `python -m bench.solver_bands`."


def test_the_difficulties_share_the_bands_equally():
    assert [each.bands for each in Difficulty] == [range(7), range(7, 14), range(14, 21)]
    assert all(band in Difficulty.of_band(band).bands for band in range(BANDS))


@pytest.mark.parametrize("variant", Variant)
def test_every_band_has_efforts_of_its_own(variant):
    assert [band_of(variant, effort) for effort in (0, *THRESHOLDS[variant])] == [*range(BANDS)]


@pytest.mark.parametrize("variant", Variant)
def test_the_bands_fit_the_search_as_it_is_now(solver, variant):
    efforts = (solver.effort(deal(number), Rules(variant)) for number in range(1, 181))
    bands = [band_of(variant, effort) for effort in efforts if effort is not None]
    # By chance alone, the mean of so many strays from the middle by about half a band.
    assert fmean(bands) == pytest.approx(BANDS // 2, abs=1.25), STALE
    for difficulty in Difficulty:
        share = fmean(band in difficulty.bands for band in bands)
        assert share == pytest.approx(1 / 3, abs=0.1), STALE


def test_effort_belongs_to_the_deal_more_than_to_chance(solver):
    first, second = (
        [band_of(Variant.FREECELL, solver.effort(deal(n), Rules(), seed)) for n in range(1, 41)]
        for seed in (0, 1)
    )
    assert first != second
    assert correlation(first, second) > 0.8


def test_a_lost_deal_has_no_effort(solver):
    assert solver.effort(deal(11982), Rules()) is None
