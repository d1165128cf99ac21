"""Boards: a column a line as fc-solve reads them, or in rows as they lie on the table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, dropwhile, pairwise

from games.freecell.board import CELL_COUNT, COLUMN_COUNT, Board
from games.freecell.cards import DECK, RANK, RANKS, SUIT, SUITS, Card
from games.solutions.board_lines import (
    CardLine,
    Head,
    LineKind,
    is_board_head,
    is_marked_column,
    is_row_of_cards,
    is_ruler,
    margin_of,
    numbers_the_columns,
    read_card_line,
    read_head,
    unlabelled_words,
)
from games.solutions.faults import Fault, UnreadableError
from games.solutions.layouts import is_dealt, layouts
from games.solutions.packs import numbered_deal_in
from games.solutions.rows import column_indexes, from_display, from_rows, have_gaps
from games.solutions.spelling import WORD, read_card
from games.solutions.text import Line, lines_of

# In characters. A longer text cannot be a board, even with misprints, so it is refused unread.
LONGEST_BOARD = 20_000

_BY_SUIT = [[rank + suit for rank in RANKS] for suit in SUITS]
_NO_CELLS: tuple[Card | None, ...] = (None,) * CELL_COUNT
_NO_FOUNDATIONS = (0,) * len(SUITS)


def read_board(text: str) -> Board:
    """Read the one board in a text, skipping words above and below it, such as a title."""
    if len(text) > LONGEST_BOARD:
        raise UnreadableError(Fault.TOO_MUCH_TEXT)
    lines = list(dropwhile(lambda line: not _is_of_a_board(line), lines_of(text)))
    while lines and not (_is_of_a_board(lines[-1]) or cards_in(lines[-1])):
        lines.pop()
    if not any(is_board_head(line) or cards_in(line) for line in lines):
        raise UnreadableError(Fault.NO_CARDS)
    if len(lines) == 1 and not is_board_head(lines[0]):
        return _from_one_line(lines[0])
    return board_from(lines)


def board_from(lines: Sequence[Line]) -> Board:
    """Read a board from exactly its lines. Raises UnreadableError unless there is one reading."""
    heads, tableau, is_ruled = [], [], False
    for line in _without_unused_fields(lines):
        if is_marked_column(line):
            tableau.append(read_card_line(line))
        elif is_board_head(line):
            heads.append(read_head(line))
        elif is_ruler(line):
            is_ruled = is_ruled or numbers_the_columns(line)
        else:
            tableau.append(read_card_line(line))
    foundations = next((h.foundations for h in heads if h.foundations), _NO_FOUNDATIONS)
    cells = next((head.cells for head in heads if head.cells), _NO_CELLS)
    may_lack_labels = not heads and all(line.kind is LineKind.UNLABELLED for line in tableau)
    label_ends = [line.label_end + 1 for line in tableau if line.label_end]
    margin = max(label_ends) if label_ends else min(map(margin_of, lines))
    try:
        _require_whole(Board(tuple(line.cards for line in tableau), cells, foundations))
        if any(head.is_display for head in heads):
            found = [columns] if (columns := from_display(tableau)) else []
        else:
            found = layouts(tableau, margin, is_ruled)
        if len(found) != 1:
            raise UnreadableError(Fault.TWO_READINGS if found else Fault.BAD_SHAPE)
    except UnreadableError as error:
        may_lack_labels &= error.fault is not Fault.TWO_READINGS
        if may_lack_labels and (board := next(_under_a_top_row(tableau, margin), None)):
            return board
        if may_lack_labels and _has_foundations_on_top(tableau):
            raise UnreadableError(Fault.UNLABELLED_TOP_ROW, lines[0].number) from None
        raise UnreadableError(error.fault, lines[0].number, **error.details) from None
    # A top row with no more than aces at home leaves no card missing.
    if may_lack_labels and not is_dealt(tableau) and any(_under_a_top_row(tableau, margin)):
        raise UnreadableError(Fault.UNLABELLED_TOP_ROW, lines[0].number)
    return Board(tuple(found[0]), cells, foundations)


def cards_in(line: Line) -> int:
    """Return how many cards the line accounts for, with those under the top of a foundation."""
    if is_board_head(line):
        head = Head()
        with suppress(UnreadableError):
            head = read_head(line)
        return sum(head.foundations or ()) + sum(map(bool, head.cells or ()))
    return sum(bool(read_card(word)) for word in unlabelled_words(line))


def _is_of_a_board(line: Line) -> bool:
    if is_board_head(line) or is_marked_column(line) or numbers_the_columns(line):
        return True
    # A lone number is likelier to be a page's than an empty column's.
    if line.text.strip().isdecimal():
        return False
    return is_row_of_cards(line) or cards_in(line) * 2 > len(unlabelled_words(line))


def _without_unused_fields(lines: Sequence[Line]) -> Sequence[Line]:
    """Strip the empty first fields of a spreadsheet whose table begins in a later column."""
    unused = min(len(line.text) - len(line.text.lstrip(",;")) for line in lines)
    return [line._replace(text=line.text[unused:]) for line in lines] if unused else lines


def _from_one_line(line: Line) -> Board:
    """Read a board whose line breaks were lost.

    Any separator other than the most common one is taken for a line break.
    """
    line = line._replace(text=" ".join(filter(None, re.split(r"[/:]", line.text))))
    words = list(WORD.finditer(line.text))
    separators = [line.text[left.end() : right.start()] for left, right in pairwise(words)]
    usual = Counter(separators).most_common(1)[0][0] if separators else ""
    text = "".join(
        word[0] + (" " if separator == usual else "\n")
        for word, separator in zip(words, [*separators, usual], strict=True)
    )
    cards = read_card_line(line).cards
    if len(cards) == len(set(cards)) == len(DECK):
        if board := numbered_deal_in(cards):
            return board
        if "\n" not in text:
            raise UnreadableError(Fault.TWO_ORDERS, line.number)
    return board_from([Line(line.number, part) for part in text.split("\n")])


def _under_a_top_row(lines: Sequence[CardLine], margin: int) -> Iterator[Board]:
    """Yield the boards in which the first line is an unlabelled row of cells and foundations.

    The four cells may be on either side of the four foundations.
    """
    if len(lines) < 2 or not (have_gaps(lines) or len(lines[1].places) == COLUMN_COUNT):
        return
    indexes, columns = column_indexes(lines, margin), from_rows(lines[1:], margin)
    if not indexes or not columns:
        return
    by_index = {index: place.card for index, place in zip(indexes[0], lines[0].places, strict=True)}
    top = tuple(map(by_index.get, range(COLUMN_COUNT)))
    for cells, homes in (top[:CELL_COUNT], top[CELL_COUNT:]), (top[CELL_COUNT:], top[:CELL_COUNT]):
        ranks = {SUIT[card]: RANK[card] for card in homes if card}
        board = Board(tuple(columns), cells, tuple(ranks.get(s, 0) for s in range(len(SUITS))))
        if len(ranks) + sum(map(bool, cells)) == len(lines[0].cards):
            with suppress(UnreadableError):
                _require_whole(board)
                yield board


def _has_foundations_on_top(lines: Sequence[CardLine]) -> bool:
    """Return whether the missing cards are just those that could lie under the first line's."""
    written = {card for line in lines for card in line.cards}
    missing = set(DECK) - written
    if not missing or len(lines) < 2 or not (have_gaps(lines) or lines[0].blanks_below):
        return False
    covered: set[Card] = set()
    for top in lines[0].cards:
        under = set(_BY_SUIT[SUIT[top]][: RANK[top] - 1])
        if under <= missing:
            covered |= under
    return covered == missing


def _require_whole(board: Board) -> None:
    """Raise UnreadableError unless the board has each of the 52 cards once."""
    at_home = [suit[:rank] for suit, rank in zip(_BY_SUIT, board.foundations, strict=True)]
    counts = Counter(chain(*at_home, filter(None, board.cells), *board.columns))
    if len(counts) == counts.total() == len(DECK):
        return
    missing = " ".join(card for card in DECK if not counts[card])
    doubled = " ".join(card for card in DECK if counts[card] > 1)
    if missing and doubled:
        raise UnreadableError(Fault.MISTAKEN_CARDS, missing=missing, doubled=doubled)
    if missing:
        raise UnreadableError(Fault.MISSING_CARDS, missing=missing)
    raise UnreadableError(Fault.DOUBLED_CARDS, doubled=doubled)
