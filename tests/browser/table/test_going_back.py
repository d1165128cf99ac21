from playwright.sync_api import expect

from games.freecell.deals import deal
from tests.browser.table.stage import actions, board_after, lay_out
from tests.support.table import drag, play_line, read_board


def press(page, name):
    page.locator("[data-table-controls]").get_by_role("button", name=name).click()


def test_restart_gives_the_same_layout_and_redo_brings_the_moves_back(open_table):
    page = open_table(deal(1))
    play_line(page, ["5a", "5b"])
    press(page, "Restart")
    assert read_board(page) == deal(1).to_data()
    press(page, "Redo")
    press(page, "Redo")
    assert read_board(page) == board_after(deal(1), "5a", "5b")


def test_another_move_ends_what_redo_had_kept(open_table):
    page = open_table(deal(1))
    play_line(page, ["5a", "5b"])
    press(page, "Restart")
    drag(page, "1a")
    expect(page.get_by_role("button", name="Redo")).to_be_disabled()


def test_moving_back_and_forth_earns_no_progress(open_table):
    page = open_table(lay_out("TH 9S | TD", home="3C"))
    play_line(page, ["12", "21"] * 2)
    assert page.evaluate("[stage.play.moves, stage.play.home]") == [4, 3]


def test_no_moves_left_shows_only_when_true_and_offers_undo(open_table):
    page = open_table(lay_out("3C KC | KD | KH | KS | 9C | 9D | 9H | 9S", "5C 5D 5H -"))
    notice = page.locator("[data-stuck]")
    expect(notice).to_be_hidden()
    drag(page, "1d")
    expect(notice).to_contain_text("No moves left")
    notice.get_by_role("button", name="Undo").click()
    expect(notice).to_be_hidden()
    assert actions(page) == ["1d", "undo"]
