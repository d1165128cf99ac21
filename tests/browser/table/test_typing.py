import pytest
from playwright.sync_api import expect

from games.freecell.deals import deal
from tests.browser.table.stage import actions, choose_setting, lay_out, marked, start

RUN = lay_out("KD TH 9S 8H 7C | TD | KC | KH | KS | QC | QD", "2C 2D - -")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def send_key(page, key, code, shift=False):
    """A key as another layout reports it."""
    event = {"type": "keyDown", "key": key, "code": code, "modifiers": 8 * shift}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", event)


def test_typed_moves(open_table):
    page = open_table(RUN)
    for keys, expected in {
        "1 c": ["1c"],
        "1 C": ["1c"],
        "1 2": ["12"],
        "1 8": ["18v3"],
        "1 Shift+Digit8": ["18"],
        "1 Shift+Digit2": ["12"],
        "1 1 2 d": ["2d"],
        "1 Escape 2 d": ["2d"],
        "1 a 2 d": ["2d"],
        "8 2 d": ["2d"],
        "1 Alt+c Control+c": [],
        "1 c u r": ["1c", "undo", "1c"],
        "1 c Control+z Control+y": ["1c", "undo", "1c"],
        "1 c Meta+z Meta+Shift+z": ["1c", "undo", "1c"],
        "u": [],
    }.items():
        start(page, RUN)
        press(page, f"{keys} Escape")
        assert actions(page) == expected, keys


def test_other_layouts_work(open_table):
    page = open_table(RUN)
    send_key(page, "&", "Digit1")
    send_key(page, "с", "KeyC")
    assert actions(page) == ["1c"]
    # In Norway, Shift and 7 is a slash.
    send_key(page, "/", "Digit7", shift=True)
    press(page, "q")
    assert marked(page, "lit") == {"QC", "QD"}
    start(page, lay_out("KD TH 9S"))
    press(page, "1")
    send_key(page, "/", "Digit7", shift=True)
    assert actions(page) == ["17"]


def test_piles_get_labels_once_a_key_is_used(open_table):
    page = open_table(RUN)
    label = "getComputedStyle(document.querySelector('[data-slot=b]'), '::before').content"
    assert page.evaluate(label) == "none"
    press(page, "1")
    assert page.evaluate(label) == '"b"'
    assert marked(page, "held") == {"TH", "9S", "8H", "7C"}


@pytest.mark.parametrize(("key", "rank"), [("a", "A"), ("7", "7"), ("t", "T"), ("1", "T")])
def test_a_slash_and_a_rank_light_up_its_cards(open_table, key, rank):
    page = open_table(deal(1))
    press(page, f"/ {key}")
    assert marked(page, "lit") == {rank + suit for suit in "CDHS"}
    assert marked(page, "held") == set()
    press(page, "Escape")
    assert marked(page, "lit") == set()


def test_h_alone_lights_up_what_goes_home_next_until_a_move(open_table):
    page = open_table(lay_out("3H 4H 9C | AS 2S 9D", home="2H KC"))
    press(page, "h")
    assert marked(page, "lit") == {"3H", "AS"}
    press(page, "1 a")
    assert marked(page, "lit") == set()


def test_fields_and_dialogs_keep_their_keys(open_table):
    page = open_table(RUN)
    page.get_by_label("Name").press_sequentially("1c")
    expect(page.get_by_label("Name")).to_have_value("1c")
    page.evaluate("document.activeElement.blur(), document.querySelector('#keys').showModal()")
    press(page, "1 c")
    assert actions(page) == []


def test_a_locked_table_takes_no_keys(open_table):
    page = open_table(RUN)
    press(page, "1 c 1")
    page.evaluate("stage.show(stage.play, { locked: true })")
    press(page, "d 2 d u Control+z")
    assert (actions(page), marked(page, "held")) == (["1c"], set())


def test_single_keys_can_be_turned_off(open_table):
    page = open_table(RUN)
    press(page, "1 c")
    choose_setting(page, "Single-key shortcuts")
    press(page, "1 d u r / k")
    assert (actions(page), marked(page, "lit")) == (["1c"], set())
    press(page, "Control+z")
    assert actions(page) == ["1c", "undo"]


def test_a_key_counts_at_once_after_a_dialog_has_closed(open_table):
    page = open_table(RUN)
    page.evaluate("""() => {
      const dialog = document.querySelector("#settings");
      dialog.showModal();
      dialog.close();
      const key = new KeyboardEvent("keydown", { key: "1", code: "Digit1", bubbles: true });
      document.activeElement.dispatchEvent(key);
    }""")
    press(page, "c")
    assert actions(page) == ["1c"]
