"""Boards: a column a line as fc-solve reads them, or in rows as they lie on the table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from games.freecell.board import CELL_COUNT, COLUMN_COUNT, Board, Column
from games.freecell.cards import DECK, RANK, SUIT, SUITS, Card
from games.solutions.faults import Fault, UnreadableError
from games.solutions.spelling import SUIT_SPELLINGS, WORD, read_card
from games.solutions.text import Line, lines_of, quote

_FOUNDATIONS = re.compile(r"\s*found(?:ation)?s?:", re.IGNORECASE)
_CELLS = re.compile(r"\s*(?:free ?cells?|fc):", re.IGNORECASE)
_COLUMN = re.compile(r"\s*:(?!-?[()])")
_COLUMN_NUMBER = re.compile(r"^\s*[1-8](?=:)")
_SPACED_SUIT = re.compile(r"(?<=\w) ([♣♦♥♠♧♢♡♤])(?!\w)")
# fc-solve's default display: the cells and foundations on one line, then rows of fixed width.
_DISPLAY_HEAD = re.compile(r"(?:[HCDS]-\w{1,2} ){3}[HCDS]-\w{1,2}$", re.IGNORECASE)
_DISPLAY_WIDTH = 4
_RULER = re.compile(r"[\s=_-]+|\s*1\s+2\s+3\s+4\s+5\s+6\s+7\s+8")
_GAP = re.compile(r"[-._*]+")
_LONGEST_TEXT = 20_000
_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]


class _Place(NamedTuple):
    """A card or a marked gap, and where in its line it ends."""

    card: Card | None
    end: int


def read_board(text: str) -> Board:
    """Words above and below the cards, such as a title, are passed over."""
    if len(text) > _LONGEST_TEXT:
        raise UnreadableError(Fault.TOO_MUCH_TEXT)
    lines = list(dropwhile(lambda line: not _has_cards(line), map(_tidied, lines_of(text))))
    if not lines:
        raise UnreadableError(Fault.NO_CARDS)
    while not (_has_cards(lines[-1]) or any(map(read_card, WORD.findall(lines[-1].text)))):
        lines.pop()
    return board_from(lines)


def is_board_head(line: Line) -> bool:
    text = line.text
    return bool(_FOUNDATIONS.match(text) or _CELLS.match(text) or _DISPLAY_HEAD.search(text))


def is_marked_column(line: Line) -> bool:
    return bool(_COLUMN.match(line.text))


def is_row_of_cards(line: Line) -> bool:
    words = WORD.findall(line.text)
    cards = [word for word in words if not _GAP.fullmatch(word)]
    return bool(cards) and all(map(read_card, cards))


def is_ruler(line: Line) -> bool:
    return bool(_RULER.fullmatch(line.text))


def board_from(lines: Sequence[Line]) -> Board:
    foundations = (0,) * len(SUITS)
    cells: tuple[Card | None, ...] = (None,) * CELL_COUNT
    tableau, is_display = [], False
    for line in lines:
        if label := _FOUNDATIONS.match(line.text):
            foundations = _read_foundations(Line(line.number, line.text[label.end() :]))
        elif label := _CELLS.match(line.text):
            cells = _read_cells(Line(line.number, line.text[label.end() :]))
        elif head := _DISPLAY_HEAD.search(line.text):
            foundations, is_display = _read_foundations(Line(line.number, head[0])), True
            cells = _read_cells(Line(line.number, " " + line.text[: head.start()]))
        elif not is_ruler(line):
            tableau.append(line)

    places = [_places(Line(line.number, line.text.replace(":", " ", 1))) for line in tableau]
    at_home = [card for card in DECK if RANK[card] <= foundations[SUIT[card]]]
    _count_cards([*at_home, *cells, *(card for row in places for card, _ in row)], lines[0])

    if is_display:
        columns = _from_rows(places, range(3, COLUMN_COUNT * _DISPLAY_WIDTH, _DISPLAY_WIDTH))
    elif _is_dealt(places):
        columns = _from_dealt_rows(places)
    elif _are_rows(places) and not any(map(is_marked_column, tableau)):
        columns = _from_rows(places, _column_ends(places))
    else:
        columns = [tuple(card for card, _ in row if card) for row in places]
    if len(columns) != COLUMN_COUNT:
        raise UnreadableError(Fault.BAD_SHAPE, lines[0].number)
    return Board(tuple(columns), cells, foundations)


def _tidied(line: Line) -> Line:
    return Line(line.number, _SPACED_SUIT.sub(r"\1 ", _COLUMN_NUMBER.sub("", line.text)))


def _has_cards(line: Line) -> bool:
    words = WORD.findall(line.text)
    mostly_cards = sum(bool(read_card(word)) for word in words) * 2 > len(words)
    return mostly_cards or is_board_head(line) or is_marked_column(line)


def _places(line: Line) -> list[_Place]:
    places = []
    for word in WORD.finditer(line.text.expandtabs()):
        card = read_card(word[0])
        if not card and not _GAP.fullmatch(word[0]):
            raise UnreadableError(Fault.NOT_A_CARD, line.number, word=quote(word[0]))
        places.append(_Place(card, word.end()))
    return places


def _read_foundations(line: Line) -> tuple[int, ...]:
    """Each as "H-5", "H-0" or "5H"."""
    foundations = [0] * len(SUITS)
    for word in WORD.findall(line.text):
        suit, _, rank = word.upper().partition("-")
        if card := read_card(rank + suit):
            foundations[SUIT[card]] = RANK[card]
        elif not (rank == "0" and suit in SUIT_SPELLINGS) and not _GAP.fullmatch(word):
            raise UnreadableError(Fault.NOT_A_CARD, line.number, word=quote(word))
    return tuple(foundations)


def _read_cells(line: Line) -> tuple[Card | None, ...]:
    places = _places(line)
    cells = [card for card, _ in places]
    # fc-solve prints an empty cell as blanks.
    if all(card and end % _DISPLAY_WIDTH == 0 for card, end in places):
        by_end = {end: card for card, end in places}
        cells = [by_end.get((index + 1) * _DISPLAY_WIDTH) for index in range(CELL_COUNT)]
    cells = (cells + [None] * CELL_COUNT)[:CELL_COUNT]
    if any(card and card not in cells for card, _ in places):
        raise UnreadableError(Fault.TOO_MANY_CELLS, line.number)
    return tuple(cells)


def _count_cards(cards: Iterable[Card | None], first: Line) -> None:
    counts = Counter(cards)
    missing = " ".join(card for card in DECK if not counts[card])
    doubled = " ".join(card for card in DECK if counts[card] > 1)
    if missing and doubled:
        raise UnreadableError(Fault.MISTAKEN_CARDS, first.number, missing=missing, doubled=doubled)
    if missing:
        raise UnreadableError(Fault.MISSING_CARDS, first.number, missing=missing)
    if doubled:
        raise UnreadableError(Fault.DOUBLED_CARDS, first.number, doubled=doubled)


def _is_dealt(rows: Sequence[Sequence[_Place]]) -> bool:
    return len(rows) == len(_DEALT_ROWS) and [len(row) for row in rows] == _DEALT_ROWS


def _are_rows(lines: Sequence[Sequence[_Place]]) -> bool:
    """Eight lines are columns, unless they have marked gaps, which only rows need."""
    if not lines or len(lines[0]) != COLUMN_COUNT:
        return False
    return len(lines) != COLUMN_COUNT or any(not card for row in lines for card, _ in row)


def _column_ends(rows: Sequence[Sequence[_Place]]) -> list[int]:
    """From the lowest full row, since copying a text often loses its first line's indent."""
    return [place.end for place in next(row for row in rows[::-1] if len(row) == COLUMN_COUNT)]


def _from_dealt_rows(rows: Sequence[Sequence[_Place]]) -> list[Column]:
    """A new deal's last row belongs on the left, however it is indented."""
    ends, last = _column_ends(rows), rows[-1]
    pitch = (ends[-1] - ends[0]) / (COLUMN_COUNT - 1)
    has_gaps = any(right.end - left.end > 1.7 * pitch for left, right in pairwise(last))
    if has_gaps:
        return _from_rows(rows, ends)
    # Squarely under other columns, it could as well be a game in progress.
    if all(place.end in ends[1:] for place in last):
        return []
    on_the_left = [_Place(place.card, end) for place, end in zip(last, ends, strict=False)]
    return _from_rows([*rows[:-1], on_the_left], ends)


def _from_rows(rows: Sequence[Sequence[_Place]], ends: Sequence[int]) -> list[Column]:
    """A short row's cards lie where they line up. Gives no columns if the rows make none."""
    columns: list[Column] = [()] * COLUMN_COUNT
    for depth, row in enumerate(rows):
        for position, (card, end) in enumerate(row):
            index = position if len(row) == COLUMN_COUNT else _nearest(ends, end)
            if card:
                if len(columns[index]) != depth:
                    return []
                columns[index] += (card,)
    return columns


def _nearest(ends: Sequence[int], end: int) -> int:
    return min(range(len(ends)), key=lambda index: abs(ends[index] - end))
