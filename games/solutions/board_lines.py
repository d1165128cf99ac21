"""The single lines of a board: their kind, their labels, and where each card stands in them."""

import re
from enum import Enum, auto
from typing import NamedTuple

from games.freecell.board import CELL_COUNT
from games.freecell.cards import RANK, SUIT, SUITS, Card
from games.solutions.faults import Fault, UnreadableError
from games.solutions.spelling import WORD, read_card
from games.solutions.text import Line, quote

DISPLAY_WIDTH = 4

_HEAD_LABEL = re.compile(
    r"""
    (?: (?P<foundations> found(?:ation)?s? | grunnbunker? | (?P<home> home (?:\ ?cells?)? ) )
      | free\ ?cells? | fc | frie\ celler | (?P<cells> cells? | celler | free | reserves? )
    ) \ ?: "?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MARGIN = re.compile(r'[\s",;]*+')
# fc-solve's default display: the cells and foundations on one line, then rows of fixed width.
_DISPLAY_HEAD = re.compile(r"(?:[HCDS]-\w{1,2} ){3}[HCDS]-\w{1,2}$", re.IGNORECASE)
_FOUNDATION = re.compile(r"([CDHS♣♦♥♠♧♢♡♤])[-:=]?(10|[0A1-9TJQK])", re.IGNORECASE)
_COLON = re.compile(r'[\s",;]*+:(?!-?[()])"?')
_COLUMN_WORD = r"col(?:umn)?|stack|pile|cascade|tableau|kolonne"
_LABEL = re.compile(
    rf"""
    [\s",;|]*+
    (?: (?: (?P<column> {_COLUMN_WORD} ) | (?P<row> row | rad ) ) \.? \ ? \#? )?
    (?P<number> \d\d (?= [:.)] ) | \d (?! \ [♣♦♥♠♧♢♡♤] ) ) (?: \ ?: | [.)] | (?= [\s",;|] | $ ) ) "?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RULER = re.compile(
    rf"""[\s=_-]+ | [\s|+:]*+ -- [\s|+:-]*
    | [\s",;]*+ (?: (?:{_COLUMN_WORD})s? | kolonner ) :? [\s",;]*""",
    re.IGNORECASE | re.VERBOSE,
)
_COLUMN_NUMBERS = re.compile(
    "".join(rf'[\s",;|]*+(?:(?:{_COLUMN_WORD}) ?)?{number}\b' for number in range(1, 9))
    + r'[\s",;|]*',
    re.IGNORECASE,
)
_SPACED_SUIT = re.compile(r"(?<=\w) ([♣♦♥♠♧♢♡♤])(?![\w:=-])")
_GAP = re.compile(r"[-–—._*]+|\[\]|[(<\[]?(?:empty|none|tom)[)>\]]?", re.IGNORECASE)
_EMPTY_FIELD = re.compile(r'(?:^(?=[ "]*+[,;])|(?<=[,;|]))[ "]*+(?=[,;|])')


class CardPlace(NamedTuple):
    """A card or a marked gap, and where in its line it stands."""

    card: Card | None
    start: int
    end: int


class LineKind(Enum):
    """What a line's label says that it is."""

    UNLABELLED = auto()
    COLON = auto()
    COLUMN = auto()
    ROW = auto()


class CardLine(NamedTuple):
    """One line of a board: its cards and gaps, its label, and the blank lines around it."""

    places: list[CardPlace]
    cards: tuple[Card, ...]
    kind: LineKind = LineKind.UNLABELLED
    number: int | None = None
    label_end: int = 0
    blanks_above: int = 0
    blanks_below: int = 0


class Head(NamedTuple):
    """What one line says of the foundations and the cells."""

    foundations: tuple[int, ...] | None = None
    cells: tuple[Card | None, ...] | None = None
    is_display: bool = False


def is_board_head(line: Line) -> bool:
    """Return whether the line gives the foundations or the cells."""
    label = _HEAD_LABEL.match(line.text, margin_of(line)) if ":" in line.text else None
    if not label:
        return "-" in line.text and bool(_DISPLAY_HEAD.search(line.text))
    if not (label["home"] or label["cells"]):
        return True
    # These words also label telephone numbers under a mail.
    words = _words(_HEAD_LABEL.sub(" ", line.text))
    return all(read_card(w) or _GAP.fullmatch(w) or _FOUNDATION.fullmatch(w) for w in words)


def is_marked_column(line: Line) -> bool:
    """Return whether the line begins with a colon, which is how fc-solve marks a column."""
    return bool(_COLON.match(line.text))


def is_row_of_cards(line: Line) -> bool:
    """Return whether the line has only cards and gaps, or only the label of an empty column."""
    has_cards = False
    for word in unlabelled_words(line):
        if read_card(word):
            has_cards = True
        elif not _GAP.fullmatch(word):
            return False
    return has_cards or bool(_LABEL.match(line.text))


def is_ruler(line: Line) -> bool:
    """Return whether the line only decorates a board, with dashes or the columns' headings."""
    return bool(_RULER.fullmatch(line.text)) or numbers_the_columns(line)


def numbers_the_columns(line: Line) -> bool:
    return "8" in line.text and bool(_COLUMN_NUMBERS.fullmatch(line.text))


def margin_of(line: Line) -> int:
    margin = _MARGIN.match(line.text)
    return margin.end() if margin else 0


def unlabelled_words(line: Line) -> list[str]:
    label = _LABEL.match(line.text)
    return _words(line.text[label.end() :] if label else line.text)


def read_head(line: Line) -> Head:
    """Read the foundations and cells that a line gives. Raises UnreadableError."""
    labels = list(_HEAD_LABEL.finditer(line.text)) if ":" in line.text else []
    if not labels and (display := _DISPLAY_HEAD.search(line.text)):
        cells = _read_cells(" " + line.text[: display.start()], line.number)
        return Head(_read_foundations(display[0], line.number), cells, is_display=True)
    head = Head()
    ends = [*(label.start() for label in labels[1:]), len(line.text)]
    for label, end in zip(labels, ends, strict=True):
        text = line.text[label.end() : end]
        if label["foundations"]:
            head = head._replace(foundations=_read_foundations(text, line.number))
        else:
            head = head._replace(cells=_read_cells(text, line.number))
    return head


def read_card_line(line: Line) -> CardLine:
    """Read a line's label, cards and gaps. Raises UnreadableError."""
    text, kind, number = line.text, LineKind.UNLABELLED, None
    if label := _COLON.match(text):
        kind = LineKind.COLON
    elif label := _LABEL.match(text):
        kind = (
            LineKind.COLUMN
            if label["column"]
            else LineKind.ROW
            if label["row"]
            else LineKind.UNLABELLED
        )
        number = int(label["number"])
    end = label.end() if label else 0
    places = _places(" " * end + _with_fields_marked(text[end:], bool(label)), line.number)
    cards = tuple([place.card for place in places if place.card])
    return CardLine(places, cards, kind, number, end, line.blanks_above, line.blanks_below)


def _words(text: str) -> list[str]:
    return WORD.findall(_with_suits_joined(text))


def _with_suits_joined(text: str) -> str:
    return text if text.isascii() else _SPACED_SUIT.sub(r"\1 ", text)


def _with_fields_marked(text: str, follows_label: bool) -> str:
    """Put a hyphen in each empty field of a spreadsheet's line, except those that pad its end."""
    text = text.rstrip(' ",;|')
    if follows_label and text.startswith((",", ";")):
        text = text[1:]
    return _EMPTY_FIELD.sub("-", text) if "," in text or ";" in text or "|" in text else text


def _places(text: str, number: int) -> list[CardPlace]:
    places = []
    for word in WORD.finditer(_with_suits_joined(text).expandtabs()):
        card = read_card(word[0])
        if not card and not _GAP.fullmatch(word[0]):
            raise UnreadableError(Fault.NOT_A_CARD, number, word=quote(word[0]))
        places.append(CardPlace(card, word.start(), word.end()))
    return places


def _read_foundations(text: str, number: int) -> tuple[int, ...]:
    """Read each suit's top rank, written as "H-5", "H-0" or "5H"."""
    foundations = [0] * len(SUITS)
    for word in _words(text):
        suit, rank = top.groups() if (top := _FOUNDATION.fullmatch(word)) else ("", word)
        if card := read_card(("A" if rank == "1" else rank) + suit):
            foundations[SUIT[card]] = RANK[card]
        elif not top and not _GAP.fullmatch(word):
            raise UnreadableError(Fault.NOT_A_CARD, number, word=quote(word))
    return tuple(foundations)


def _read_cells(text: str, number: int) -> tuple[Card | None, ...]:
    fields = _with_fields_marked(text.replace("\t", ","), follows_label=True)
    places = _places(fields, number)
    cells = [place.card for place in places]
    # fc-solve prints an empty cell as blanks.
    if fields == text.rstrip() and all(c and end % DISPLAY_WIDTH == 0 for c, _, end in places):
        by_end = {place.end: place.card for place in places}
        cells = [by_end.get((index + 1) * DISPLAY_WIDTH) for index in range(CELL_COUNT)]
    cells = (cells + [None] * CELL_COUNT)[:CELL_COUNT]
    if any(place.card and place.card not in cells for place in places):
        raise UnreadableError(Fault.TOO_MANY_CELLS, number)
    return tuple(cells)
