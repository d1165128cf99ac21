import pytest

from tests.support.archive import finish
from tests.support.engine import guests

S = 1000


def play(player, times_s, first=1, **options):
    for number, time_s in enumerate(times_s, start=first):
        finish(player, time_s and time_s * S, number=number, starts_at=number, **options)


@pytest.mark.parametrize(
    ("times_s", "median_s"),
    [
        ([60] * 9, None),
        ([10, 20, 30, 40, 50, 60, 70, 80, 90, 100], 55),
        ([10] * 5 + [10, 20, 30, 40, 50, 60, 70, 80, 90, 100], 55),
        ([None] * 4 + [10, 20, 30, 40, 50, 60], 55),
        ([None] * 5 + [10, 20, 30, 40, 50], None),
    ],
)
def test_form_is_the_median_of_the_last_ten_with_losses_as_slowest(board, times_s, median_s):
    play(*guests("Ann"), times_s)
    assert board("form/freecell", "median_ms") == ([(median_s * S,)] if median_s else [])


def test_a_known_deal_does_not_improve_form_or_a_first_sight_best(board):
    (ann,) = guests("Ann")
    play(ann, [100] * 10)
    for number in range(1, 11):
        finish(ann, 10 * S, number=number, starts_at=100)
    play(ann, [10] * 10, first=200, typed=True)
    assert board("form/freecell", "median_ms") == [(100 * S,)]
    assert board("deals/freecell/1?first_sight=true", "time_ms") == [(100 * S,)]
