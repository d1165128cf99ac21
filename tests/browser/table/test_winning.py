"""Whole games, with every animation on."""

import pytest

from games.freecell.deals import deal
from tests.browser.table.stage import DESKTOP, PHONE, actions, board_after
from tests.support.reference import solution
from tests.support.table import drag, play_line, read_board, touch_drag

ALL_HOME = dict.fromkeys("CDHS", 13)


@pytest.mark.parametrize(("by", "size"), [(drag, DESKTOP), (touch_drag, PHONE)])
def test_a_real_deal_is_won(open_table, by, size):
    page = open_table(deal(1), size=size, touch=size == PHONE, motion=True)
    play_line(page, solution(1), by)
    assert read_board(page)["foundations"] == ALL_HOME
    assert board_after(deal(1), *actions(page))["foundations"] == ALL_HOME
