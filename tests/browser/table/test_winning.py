"""Whole games, with every animation on."""

import pytest
from playwright.sync_api import expect

from games.freecell.deals import deal
from tests.browser.table.stage import DESKTOP, PHONE, actions, board_after, choose_setting
from tests.support.reference import solution
from tests.support.table import drag, play_line, read_board, step_move, tap_move, type_move

ALL_HOME = dict.fromkeys("CDHS", 13)


@pytest.mark.parametrize("by", [drag, tap_move, type_move])
def test_a_real_deal_is_won(open_table, by):
    touch = by is tap_move
    page = open_table(deal(1), size=PHONE if touch else DESKTOP, touch=touch, motion=True)
    if touch:
        choose_setting(page, "Picks it up")
    play_line(page, solution(1), by)
    assert read_board(page)["foundations"] == ALL_HOME
    expect(page.locator("[data-table]")).to_contain_class("locked")
    assert board_after(deal(1), *actions(page))["foundations"] == ALL_HOME


def test_a_real_deal_is_begun_and_finished_by_arrows(open_table):
    page, line = open_table(deal(1), motion=True), solution(1)
    page.keyboard.press("Tab")
    play_line(page, line[:10], step_move)
    play_line(page, line[10:-10], type_move)
    play_line(page, line[-10:], step_move)
    assert read_board(page)["foundations"] == ALL_HOME
    assert board_after(deal(1), *actions(page))["foundations"] == ALL_HOME
