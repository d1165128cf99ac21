from playwright.sync_api import expect

from games.freecell.deals import deal
from tests.browser.table.stage import BY_HAND, actions, last_said, lay_out, start


def hear(page, script):
    for keys, words in script:
        for key in keys.split():
            page.keyboard.press(key)
        expect(last_said(page)).to_have_text(words)


def test_every_pile_names_its_cards(open_table):
    page = open_table(lay_out("KD TS", "- AH - -", home="3C"))
    table = page.get_by_role("application", name="Card table")
    for name in (
        "column 1: 10 of spades, king of diamonds",
        "column 2: empty",
        "cell b: ace of hearts",
        "foundation of clubs: 3 of clubs",
    ):
        expect(table.get_by_role("button", name=name, exact=True)).to_have_count(1)
    page.keyboard.type("1a")
    expect(table.get_by_role("button", name="cell a: 10 of spades")).to_have_count(1)


def test_a_concealed_table_has_nothing_to_tell(open_table):
    page = open_table(deal(1))
    page.evaluate("stage.table.conceal()")
    page.keyboard.type("/7h")
    assert "7 of" not in page.content()


def test_moves_autoplay_refusals_and_undo_are_announced(open_table):
    page = open_table(lay_out("KD AS 9S 8H | TD | 2S QC"))
    hear(
        page,
        [
            ("/ a", "ace of spades: column 1, under 2 cards"),
            ("Tab ArrowUp", "9 of spades with 1 card"),
            ("Enter", "Holding 9 of spades with 1 card"),
            ("Escape", "Put back"),
            ("1 3", "Build down in alternating colours"),
            ("8", "There is no card there"),
            (
                "1 2",
                "9 of spades with 1 card to column 2. Went home: ace of spades. "
                "column 1: king of diamonds",
            ),
            ("u", "Took back: 9 of spades with 1 card to column 2"),
            ("2 a", "10 of diamonds to cell a. column 2: empty"),
        ],
    )
    page.get_by_role("button", name="Restart").click()
    expect(last_said(page)).to_have_text("Back at the start")


def test_both_endings_are_announced(open_table):
    page = open_table(lay_out("3C KC | KD | KH | KS | 9C | 9D | 9H | 9S", "5C 5D 5H -"))
    hear(page, [("1 d", "No moves left")])
    start(page, lay_out("KS QS", home="JS KH KC KD"), BY_HAND)
    hear(page, [("1 h", "queen of spades to foundation of spades. All cards are home")])


def test_piles_can_be_pressed_without_pointer_or_key(open_table):
    page = open_table(deal(1))
    for name in ("column 3", "cell b"):
        page.get_by_role("button", name=name).dispatch_event("click")
    assert actions(page) == ["3b"]


def test_an_announcement_is_heard_through_a_modal_dialog(open_table):
    page = open_table(deal(1))
    page.evaluate("""async () => {
      document.querySelector("#keys").showModal();
      (await import("/static/announce.js")).announce("<b>Ada</b> has won");
    }""")
    expect(page.locator("dialog[open] [aria-live=polite]")).to_have_text("<b>Ada</b> has won")
    expect(page.locator("[aria-live]")).to_have_count(1)
