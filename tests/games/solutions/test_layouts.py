"""The positions of real games, written down in the ways that people and programs do."""

from itertools import zip_longest

import pytest

from games.freecell.board import Board
from games.freecell.cards import DECK, RANKS, SUITS
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules, Variant
from games.solutions.boards import read_board
from games.solutions.faults import Fault, UnreadableError
from games.solutions.reading import read_solutions
from tests.support.reference import SOLUTIONS


def positions():
    for known in SOLUTIONS[::3]:
        board, rules = deal(known["deal"]), Rules(Variant(known["variant"]))
        for index, move in enumerate(known["with_autoplay"]):
            if index % 4 == 0:
                yield board
            board = rules.play(board, Move.parse(move))


POSITIONS = list(positions())


def homes(board):
    tops = zip(board.foundations, SUITS, strict=True)
    return [RANKS[rank - 1] + suit if rank else "" for rank, suit in tops]


def head(board):
    cells = " ".join(card or "-" for card in board.cells)
    return f"Foundations: {' '.join(homes(board))}\nFreecells: {cells}\n"


def ten(card):
    return card.replace("T", "10")


def columns(write):
    return lambda board: "".join(
        write(number, column) + "\n" for number, column in enumerate(board.columns, start=1)
    )


def rows(write, separator=" ", trimmed=" "):
    return lambda board: "".join(
        separator.join(map(write, row)).rstrip(trimmed) + "\n"
        for row in zip_longest(*board.columns, fillvalue="")
    )


ALIGNED = rows("{:2}".format)
BARE_COLUMNS = columns(lambda _, cards: " ".join(cards))
# In these, every position has one reading.
CLEAR_FORMS = {
    "blank lines": BARE_COLUMNS,
    "hyphens": columns(lambda _, cards: " ".join(cards) or "-"),
    "numbers": columns(lambda n, cards: f"{n}: {' '.join(cards)}"),
    "numbers left out": columns(lambda n, cards: f"{n}. {' '.join(cards)}" if cards else ""),
    "words": columns(lambda n, cards: f"Column {n}: {', '.join(cards) or '(empty)'}"),
    "padded fields": columns(lambda _, cards: ",".join((*cards, *[""] * 19)[:19])),
    "marked rows": rows(lambda card: ten(card) or "-"),
    "marks trimmed": rows(lambda card: ten(card) or "-", trimmed="- "),
    "spreadsheet": rows(ten, ","),
    "quoted fields": rows('"{}"'.format, ";"),
    "ruled rows": lambda board: "1  2  3  4  5  6  7  8\n" + ALIGNED(board),
}
# In these, a few positions with empty columns do not show where those are.
LOOSE_FORMS = {
    "aligned rows": ALIGNED,
    "tens on the left": rows(lambda card: f"{ten(card):3}"),
    "tabs": rows(ten, "\t"),
    "set off by blank lines": lambda board: f"\n{BARE_COLUMNS(board)}\n",
}


def outcome(text):
    try:
        return read_board(text)
    except UnreadableError as error:
        return error.fault


@pytest.mark.parametrize("form", CLEAR_FORMS)
def test_every_position_is_read_alone_and_above_moves(form):
    for board in POSITIONS:
        text = head(board) + CLEAR_FORMS[form](board)
        assert read_board(text) == board, text
        [found] = read_solutions(text + "2c 3d\n8h")
        assert (found.start.board, len(found.moves)) == (board, 3), text


@pytest.mark.parametrize("form", LOOSE_FORMS)
def test_a_position_is_read_or_refused_and_never_misread(form):
    refused = []
    for board in POSITIONS:
        text = head(board) + LOOSE_FORMS[form](board)
        if (found := outcome(text)) != board:
            assert found is Fault.BAD_SHAPE, text
            refused.append(board)
    assert all(() in board.columns for board in refused)
    assert len(refused) < len(POSITIONS) / 5


def test_a_top_row_without_labels_is_read_or_asked_about():
    asked = 0
    for board in (board for board in POSITIONS if board.home):
        top = " ".join(f"{card or '':2}" for card in (*board.cells, *homes(board)))
        text = f"{top}\n{ALIGNED(board)}"
        if (found := outcome(text)) != board:
            assert found is Fault.UNLABELLED_TOP_ROW, text
            asked += 1
    assert 0 < asked < len(POSITIONS) / 10


def lines_of_lengths(*lengths):
    cards = reversed(DECK)
    return [[next(cards) for _ in range(length)] for length in lengths]


def written(lines, start=""):
    return "\n".join(start + " ".join(line) for line in lines)


def test_eight_lines_that_could_be_either_are_refused_until_they_say_which():
    lines = lines_of_lengths(8, 8, 8, 8, 7, 6, 4, 3)
    assert outcome(written(lines)) is Fault.TWO_READINGS
    assert read_board(written(lines, ": ")) == Board(tuple(map(tuple, lines)))
    marked = read_board(written([*line, *"-" * (8 - len(line))] for line in lines))
    assert marked.columns[0] == tuple(line[0] for line in lines)


def test_a_blank_line_under_seven_rows_could_be_an_empty_column():
    text = written(lines_of_lengths(8, 8, 8, 8, 8, 7, 5))
    assert len(read_board(text).columns[7]) == 5
    assert outcome(text + "\n\n") is Fault.TWO_READINGS


def test_rows_that_do_not_line_up_are_not_taken_for_columns():
    lines = lines_of_lengths(8, 8, 8, 8, 7, 6, 4, 3)
    lines[4].insert(1, "  ")
    assert outcome(written(lines)) is Fault.BAD_SHAPE
