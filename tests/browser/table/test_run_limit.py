from itertools import product

from playwright.sync_api import expect

from tests.browser.table.stage import BY_HAND, actions, lay_out, start
from tests.support.table import drag

RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
SPARE = ["2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "TC", "JC", "QC"]


def with_room(cells, columns):
    """A whole run in column 1, and the last `columns` columns empty."""
    in_cells = " ".join(SPARE[: 4 - cells] + ["-"] * cells)
    return lay_out(" | ".join([RUN, *SPARE[4 : 11 - columns]]), in_cells)


def test_the_table_shows_how_many_cards_can_move(open_table):
    page = open_table(with_room(0, 0))
    for cells, columns in product(range(5), range(4)):
        start(page, with_room(cells, columns))
        limit = min((cells + 1) * 2**columns, 13)
        expect(page.locator("[data-run-limit] b")).to_have_text(str(limit))


def test_an_empty_column_does_not_count_as_its_own_helper(open_table):
    page = open_table(with_room(0, 0))
    for cells, columns in product(range(5), (1, 2)):
        start(page, with_room(cells, columns), BY_HAND)
        room = (cells + 1) * 2 ** (columns - 1)
        drag(page, f"18v{room + 1:x}")
        expect(page.locator("[data-refusal]")).to_have_text(f"{room + 1} cards, room for {room}")
        longest = f"18v{room:x}" if room > 1 else "18"
        drag(page, longest)
        assert actions(page) == [longest]
