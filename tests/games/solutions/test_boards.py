from itertools import zip_longest

import pytest

from games.freecell.cards import DECK
from games.freecell.deals import LAST_DEAL, deal
from games.solutions.boards import read_board
from games.solutions.faults import UnreadableError
from games.solutions.wording import explain_fault
from tests.support.boards import draw

COLUMNS = "\n".join(" ".join(column) for column in deal(1).columns)
ROWS = "\n".join(" ".join(row).strip() for row in zip_longest(*deal(1).columns, fillvalue=""))
SYMBOLS = str.maketrans({"C": "♣", "D": "♦\ufe0f", "H": "♡", "S": "♠"})

LATE = draw("KC QH|KD|JS|KS QD|KH|QS JD|QC|JH", cells="- JC - -", home="TC TD TH TS")
LATE_HEAD = "Foundations: H-10 C-T D-T S-T\nFreecells: - JC\n"


@pytest.mark.parametrize("layout", [COLUMNS, ROWS], ids=["columns", "rows"])
@pytest.mark.parametrize(
    "respell",
    [
        str.lower,
        lambda text: text.replace("T", "10"),
        lambda text: text.translate(SYMBOLS),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", ",").replace("\n", "\r\n\r\n"),
        lambda text: ": " + text.replace("\n", "\n: "),
        lambda text: f"Game #1\n\nFoundations: H-0 C-0 D-0 S-0\nFreecells:\n{text}",
        lambda text: f"```\n{text}\n```",
    ],
)
def test_a_deal_is_read_in_any_spelling(layout, respell):
    assert read_board(respell(layout)) == deal(1)


@pytest.mark.parametrize(
    "text",
    [
        LATE_HEAD + ": KC QH\n: KD\n: JS\n: KS QD\n: KH\n: QS JD\n: QC\n: JH",
        LATE_HEAD + "KC KD JS KS KH QS QC JH\nQH - - QD - JD - -",
        LATE_HEAD + "KC KD JS KS KH QS QC JH\nQH       QD    JD",
        "Freecells:      JC\nFounds: TC 10♦ TH TS\nKC QH\nKD\nJS\nKS QD\nKH\nQS JD\nQC\nJH",
    ],
)
def test_a_position_keeps_its_cells_and_foundations(text):
    assert read_board(text) == LATE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COLUMNS.replace("9H ", ""), "Line 1: The board is missing 9H."),
        (ROWS.replace("JD ", ""), "Line 1: The board is missing JD."),
        (COLUMNS + " 9H", "Line 1: The board has 9H more than once."),
        (ROWS.replace("9H", "9D"), "has 9D more than once, and is missing 9H."),
        ("Foundations: S-A\n" + COLUMNS, "has AS more than once."),
        (COLUMNS.replace("9H", "1H"), "Line 3: “1H” is not a card."),
        ("Foundations: X-3\n" + COLUMNS, "Line 1: “X-3” is not a card."),
        ("Freecells: - - - - JD\n" + COLUMNS[3:], "Line 1: There are only four cells."),
        (" ".join(DECK), "could be in the order of dealing, or column by column"),
        (" ".join(DECK[1:]), "The board is missing AC."),
        (ROWS.replace("\n6S", " 6S"), "do not make eight columns"),
        ("no board here", "No cards were found."),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_board_says_what_is_wrong(text, message):
    with pytest.raises(UnreadableError) as raised:
        read_board(text)
    assert message in explain_fault(raised.value)


@pytest.mark.parametrize("indent", [" ", "  ", "   ", "    ", "\t"])
@pytest.mark.parametrize("space", [" ", "  ", "\t"])
def test_rows_may_have_lost_their_first_indent(indent, space):
    assert read_board(ROWS.replace(" ", space).replace("\n", "\n" + indent)) == deal(1)


@pytest.mark.parametrize("indent", [1, 2, 4, 5])
def test_a_deals_last_row_may_be_indented(indent):
    assert read_board(ROWS.replace("\n6S", "\n" + " " * indent + "6S")) == deal(1)


def test_a_last_row_squarely_under_other_columns_is_not_guessed_at():
    with pytest.raises(UnreadableError, match="bad_shape"):
        read_board(ROWS.replace("\n6S", "\n   6S"))


def test_a_last_row_with_gaps_lies_where_it_lines_up():
    board = read_board(ROWS.replace("\n6S ", "\n6S    "))
    assert [len(column) for column in board.columns] == [7, 6, 7, 7, 7, 6, 6, 6]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{n}: {column}" for n, column in enumerate(COLUMNS.splitlines(), start=1)),
        ROWS.translate(str.maketrans({"C": " ♣", "D": " ♦", "H": " ♥", "S": " ♠"})),
        ROWS + "\n\nGood luck with it!",
        COLUMNS + "\n\n2",
    ],
    ids=["labels", "spaced suits", "sentence", "page number"],
)
def test_what_people_add_to_a_board_is_left_out(text):
    assert read_board(text) == deal(1)


@pytest.mark.parametrize("number", [1, 50987, 2**31 + 5, 2**32 + 5, LAST_DEAL])
def test_one_line_is_read_in_the_order_that_makes_a_numbered_deal(number):
    columns = deal(number).columns
    assert read_board(" ".join(map(" ".join, columns))) == deal(number)
    dealt = [card for row in zip_longest(*columns) for card in row if card]
    assert read_board(", ".join(dealt)) == deal(number)


@pytest.mark.parametrize("separator", [" | ", "; ", " / ", " : ", "  "])
def test_one_line_may_show_where_its_columns_end(separator):
    columns = tuple(tuple(DECK[start::8]) for start in range(8))
    assert read_board(separator.join(map(" ".join, columns))).columns == columns


@pytest.mark.parametrize(
    "head",
    [
        "Cells: - JC\nHome: TC TD TH TS",
        "Free cells: empty JC  Foundations: C:10 D:10 H:10 S:10",
        "Frie celler: - J♣\nGrunnbunker: ♣-10 ♦-10 ♥-10 ♠-10",
        '"Freecells:","","JC"\n"Foundations:","TC","TD","TH","TS"\nTableau:',
    ],
)
def test_cells_and_foundations_have_many_labels(head):
    assert read_board(f"{head}\nKC QH\nKD\nJS\nKS QD\nKH\nQS JD\nQC\nJH") == LATE


@pytest.mark.parametrize("first", [0, 1])
def test_numbered_columns_lie_where_their_numbers_say(first):
    lines = [f"Stack {n}: {cards}" for n, cards in enumerate(COLUMNS.splitlines(), start=first)]
    assert read_board("\n".join(reversed(lines))) == deal(1)
