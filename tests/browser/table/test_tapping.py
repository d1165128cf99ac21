import pytest
from playwright.sync_api import expect

from tests.browser.table.stage import BY_HAND, PHONE, actions, lay_out, marked
from tests.support.table import Survey, tap, touch_stroke

OTHERS = "KC | KD | KH | KS | QC | QD"
SENSIBLE = {
    "home, when safe": (lay_out("KC 3H | 4S", home="2H 2S 2C"), "1h"),
    "a card, before an unsafe home": (lay_out("KC 3H | 4S", home="2H"), "12"),
    "an empty column, before a cell": (lay_out("KC 3H | 9S", home="2H"), "13"),
    "a cell": (lay_out(f"JC 3H | 9S | {OTHERS}", home="2H"), "1a"),
    "home, as the only choice": (lay_out(f"JC 3H | 9S | {OTHERS}", "7C 7D 7H 7S", "2H"), "1h"),
}


@pytest.mark.parametrize("touch", [False, True])
def test_a_tap_picks_the_sensible_target(open_table, touch):
    for name, (board, move) in SENSIBLE.items():
        page = open_table(board, BY_HAND, touch=touch)
        tap(page, "3H")
        assert actions(page) == [move], name


def test_a_tap_takes_the_run_from_that_card(open_table):
    page = open_table(lay_out("KD 9S 8H 7C"))
    tap(page, "8H")
    assert actions(page) == ["12v2"]


def test_a_tap_on_a_buried_card_says_why_nothing_moves(open_table):
    page = open_table(lay_out("9S 4H"))
    tap(page, "9S")
    expect(page.locator("[data-refusal]")).to_have_text("Other cards are in the way")
    assert actions(page) == []


def test_a_tap_with_a_shaky_finger_is_a_tap(open_table):
    page = open_table(lay_out("KC 3H | 4S"), size=PHONE, touch=True)
    x, y = Survey(page).grip("3H")
    touch_stroke(page, (x, y), (x + 6, y - 5), (x - 4, y + 9))
    assert actions(page) == ["12"]


def test_a_double_click_leaves_the_card_that_its_first_half_uncovered(open_table):
    page = open_table(lay_out("KC 9H 5S"))
    x, y = Survey(page).grip("9H")
    y += Survey(page).height / 2
    session = page.context.new_cdp_session(page)

    # The events carry their own times, so a slow machine cannot part the two clicks.
    def click(at):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "timestamp": at}
            session.send("Input.dispatchMouseEvent", event)

    now = page.evaluate("Date.now() / 1000")
    click(now)
    click(now + 0.15)
    assert actions(page) == ["12"]
    click(now + 1)
    assert actions(page) == ["12", "13"]


def test_a_double_tap_cannot_zoom(open_table):
    page = open_table(lay_out("KC"), size=PHONE, touch=True)
    expect(page.locator("[data-table]")).to_have_css("touch-action", "manipulation")
    expect(page.locator("[data-card]")).to_have_css("touch-action", "none")


def test_a_right_click_sends_a_card_home_though_it_is_not_safe(open_table):
    page = open_table(lay_out("KC 3H | 4S", home="2H"))
    page.mouse.click(*Survey(page).grip("3H"), button="right")
    assert actions(page) == ["1h"]


def test_holding_a_foundation_lights_up_the_card_that_it_needs(open_table):
    page = open_table(lay_out("3H AS KC", home="2H"))
    page.mouse.move(*Survey(page).grip("2H"))
    page.mouse.down()
    assert marked(page, "lit") == {"3H"}
    page.mouse.up()
    assert marked(page, "lit") == set()
