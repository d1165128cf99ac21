import pytest
from playwright.sync_api import expect

from games.freecell.rules import Rules
from tests.browser.table.stage import actions, choose_setting, lay_out, marked

RUN = lay_out("KD 9S 8H 7C | TD")


def press(page, keys):
    """Returns the slot that has the focus afterwards."""
    for key in keys.split():
        page.keyboard.press(f"Arrow{key}" if key in ("Left", "Right", "Up", "Down") else key)
    return page.evaluate("document.activeElement.dataset.slot")


def test_the_table_is_one_tab_stop_that_remembers_its_pile(open_table):
    page = open_table(RUN)
    assert press(page, "Tab Right") == "2"
    assert marked(page, "cursor") == {"TD"}
    assert press(page, "Tab") is None
    assert marked(page, "cursor") == set()
    assert press(page, "Shift+Tab") == "2"


def test_up_and_down_choose_how_much_of_a_run_moves(open_table):
    page = open_table(RUN)
    press(page, "Tab Up Up Down")
    assert marked(page, "cursor") == {"8H", "7C"}
    press(page, "Enter Right Right Space")
    assert actions(page) == ["13v2"]
    assert marked(page, "cursor") == {"7C"}


def test_with_cards_in_hand_up_goes_straight_to_the_cells(open_table):
    page = open_table(RUN)
    assert press(page, "Tab Enter Up") == "a"
    assert press(page, "Enter Right Down") == "2"
    assert actions(page) == ["1a"]


def test_arrows_skip_closed_cells_and_follow_the_left_handed_layout(open_table):
    page = open_table(RUN, Rules(cells=2))
    assert press(page, "Tab Right Right Up") == "b"
    assert press(page, "Right") == "hS"
    choose_setting(page, "Left-handed layout")
    assert press(page, "Down") == "1"
    assert press(page, "Left") == "b"


@pytest.mark.parametrize("key", ["Down", "Space"])
def test_keys_scroll_the_page_only_while_no_pile_has_the_focus(open_table, key):
    page = open_table(RUN)
    page.evaluate("""addEventListener("keydown", (event) => {
      window.wasKept = event.defaultPrevented || event.target.matches("button");
    })""")
    press(page, f"Tab {key}")
    assert page.evaluate("wasKept")
    page.mouse.click(1200, 700)
    press(page, key)
    page.wait_for_function("() => scrollY > 0")


def test_undo_keeps_the_focus_when_nothing_is_left_to_undo(open_table):
    page = open_table(RUN)
    press(page, "1 a Tab Tab Enter Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    press(page, "1 b")
    assert actions(page) == ["1a", "undo", "1b"]
