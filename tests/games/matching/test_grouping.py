import pytest

from games.matching.grouping import LONGEST_GATHERING_MS, LULL_MS, due_groups


def sizes(*waited_ms):
    return [len(group) for group in due_groups({str(n): ms for n, ms in enumerate(waited_ms)})]


@pytest.mark.parametrize(
    ("waiting", "expected"), [(0, []), (1, []), (2, [2]), (8, [8]), (9, [5, 4]), (17, [6, 6, 5])]
)
def test_groups_are_as_even_as_can_be(waiting, expected):
    assert sizes(*[LULL_MS] * waiting) == expected


def test_gathering_goes_on_while_people_arrive_but_not_for_ever():
    assert sizes(60_000, LULL_MS - 1) == []
    assert sizes(60_000, LONGEST_GATHERING_MS - 1, 0) == []
    assert sizes(60_000, LONGEST_GATHERING_MS, 0) == [3]


def test_two_of_an_arriving_crowd_stay_for_whoever_comes_last():
    waited = {str(n): LONGEST_GATHERING_MS for n in range(8)} | {"late": 5, "later": 0}
    assert due_groups(waited) == [list("01234567")]
