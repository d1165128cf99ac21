from playwright.sync_api import expect

from tests.browser.table.stage import BY_HAND, actions, board_after, lay_out
from tests.support.table import Survey, drag, read_board

BURIED_ACES = lay_out("KD 3H AS AH 9C | 2S", cells="- - - 2H")
NEARLY_WON = lay_out("KS QS | KH QH | KC QC | QD KD", home="JS JH JC JD")


def test_autoplay_takes_every_safe_card_from_cells_too(open_table):
    page = open_table(BURIED_ACES, motion=True)
    drag(page, "1a")
    assert read_board(page) == lay_out("KD 3H", "9C - - -", home="2S 2H").to_data()


def test_autoplay_can_be_off(open_table):
    page = open_table(BURIED_ACES, BY_HAND)
    drag(page, "1a")
    assert read_board(page) == lay_out("KD 3H AS AH | 2S", "9C - - 2H").to_data()


def test_the_finish_is_sent_before_it_is_drawn(open_table):
    page = open_table(NEARLY_WON, BY_HAND, motion=True)
    Survey(page, settled=True)
    page.evaluate("""() => addEventListener("pointerup", () => {
      window.atRelease = [stage.play.home, document.querySelectorAll("[data-pile=h]").length];
    })""")
    drag(page, "4a")
    assert page.evaluate("atRelease") == [52, 44]
    assert read_board(page) == board_after(NEARLY_WON, *actions(page), rules=BY_HAND)
    expect(page.locator("[data-stuck]")).to_be_hidden()


def test_undo_takes_back_a_move_and_its_autoplay_in_mid_animation(open_table):
    page = open_table(BURIED_ACES, motion=True)
    page.evaluate("""() => addEventListener("pointerup", () => {
      window.wasMoving = Boolean(document.querySelector("[data-moving]"));
      document.querySelector("[data-tool=undo]").click();
    })""")
    drag(page, "1a")
    assert page.evaluate("wasMoving")
    assert actions(page) == ["1a", "undo"]
    assert read_board(page) == BURIED_ACES.to_data()
