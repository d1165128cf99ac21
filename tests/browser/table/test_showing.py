"""What pages ask of a table besides a game: a board at once, another's board, a lesson."""

from dataclasses import asdict

from playwright.sync_api import expect

from games.freecell.deals import deal
from tests.browser.table.stage import STANDARD, actions, board_after, lay_out, marked
from tests.support.table import Survey, drag, read_board

MOVING_CARDS = """document.querySelector("[data-table]").getAnimations({ subtree: true })
  .map(({ effect }) => effect.target.dataset.card)"""


def moving_after(page, call, board):
    Survey(page, settled=True)
    script = f"([rules, board]) => {{ {call}; return {MOVING_CARDS}; }}"
    return page.evaluate(script, [asdict(STANDARD), board])


def test_instant_shows_a_deal_without_dealing_it(open_table):
    page = open_table(deal(1), motion=True)
    assert len(moving_after(page, "stage.start(rules, board)", deal(2).to_data())) == 52
    assert not moving_after(page, "stage.start(rules, board, {instant: true})", deal(3).to_data())
    assert read_board(page) == deal(3).to_data()


def test_a_watched_board_glides_and_cannot_be_played(open_table):
    page = open_table(deal(1), motion=True)
    for line, card in (["1a"], "6S"), (["1a", "1b"], "6D"):
        board = board_after(deal(1), *line)
        assert moving_after(page, "stage.table.watch(board, rules)", board) == [card]
    drag(page, "1c")
    assert (read_board(page), actions(page)) == (board, [])


def test_pointing_shows_a_move_until_the_position_changes(open_table):
    page = open_table(lay_out("KD 7S 6H | 8D"))
    for move, cards, target in (
        ("12", {"7S", "6H"}, {"8D"}),
        (None, set(), set()),
        ("1b", {"6H"}, {"b"}),
    ):
        page.evaluate("move => stage.table.point(move)", move)
        assert (marked(page, "pointed"), marked(page, "pointed-at")) == (cards, target)
    drag(page, "1b")
    assert marked(page, "pointed") == marked(page, "pointed-at") == set()


def test_part_of_a_deck_played_out_is_not_stuck(open_table):
    page = open_table(lay_out("2S AS"))
    drag(page, "1h")
    assert read_board(page)["foundations"]["S"] == 2
    expect(page.locator("[data-stuck]")).to_be_hidden()


def test_a_second_table_has_the_keys_only_while_it_has_the_focus(open_table):
    page = open_table(deal(1), path="/lesson")
    page.evaluate("board => lesson.start(stage.play.rules, board)", lay_out("7S 6H").to_data())
    page.keyboard.type("1a")
    drag(page.locator(".lesson [data-table]"), "1b")
    page.keyboard.type("1c")
    assert (actions(page), page.evaluate("lesson.actions")) == (["1a"], ["1b", "1c"])
