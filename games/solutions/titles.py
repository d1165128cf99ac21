"""The line above a solution: `#617 Name (remark)`, and any unusual rules in square brackets."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from games.freecell.board import CELL_COUNT, Board
from games.freecell.deals import NoSuchDealError, deal, parse_deal_number
from games.freecell.rules import Rules, Variant
from games.solutions.spelling import BRACKETED, WORD, read_move, read_run

MAX_TITLE_LENGTH = 200

_NUMBERED = re.compile(
    r"""
    (?: [*_=#"-]++ \ ? )??
    (?: (?: subject | emne | re | sv | fwd? | my | a | the | solutions? | løsning | to | for | of
          | på | til | microsoft | windows | ms | free\ ?cell | game | deal | giv | spill
        ) :? \ ){0,8}
    (?: (?: game | deal | hand | giv | spill | free\ ?cell | ms | no\.? | nr\.? | number
          | solution\ (?:to|for)
        ) (?: \ ?: | [-–—_] | \ [-–—] (?= [\ \#] ) )? \ ? \#?
      | \#++
    ) \ ?
    \+? (
        [-‐‑‒–−﹣－]?  # Some programs have deals below zero, which are not the ones above it.
        (?: \d{1,3} (?: [,.'’]\d{3} )+
          | \d{1,3} (?: \ \d{3} )+ (?! \S | \ (?-i:[a-zæøå]) )  # But not "#617 100 moves".
          | \d+ (?: \.\d+ )?
        )
    )
    (?! \d | (?: [a-dhf] | st | nd | rd | th ) \b )  # Neither a move nor "2nd".
    (.*)
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A catalogue's "617:" with all the moves in one word after it.
_NUMBER_AND_RUN = re.compile(r"#?([-−]?\d+) ?[:,; ] ?([1-8]\w{19,})")
_PLAIN = re.compile(r"#\d|(?:game|deal) #?\d+$", re.IGNORECASE)
_VERB = re.compile(r"(?:is|was|has|had|can|cannot|took|takes|needs|er|var|har|kan)\b")
_QUOTED = re.compile("“.*”")
# This many moves in a row are taken for moves, and not for part of a name.
_SURE_RUN = 3
# So is one word of this many characters, if all of it is moves.
_SURE_RUN_TOGETHER = 20
_RULES = re.compile(
    rf"\[({'|'.join(Variant)}), cells ([0-{CELL_COUNT}]), autoplay (on|off)\]$", re.IGNORECASE
)
_CONTROLS_AND_SURROGATES = ("Cc", "Cs")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Title(NamedTuple):
    # As written, so that one out of range can be reported. Empty if there is none.
    number: str = ""
    remark: str = ""
    rules: Rules | None = None
    # The rest of the line, if the moves begin on it.
    moves: str = ""
    # As "#617 Name", which is a title even with nothing under it.
    is_plain: bool = False

    @property
    def is_sentence(self) -> bool:
        return bool(_VERB.match(self.remark))

    def deal_of(self, board: Board) -> int | None:
        """Return the title's number, if `board` really is that deal."""
        with suppress(NoSuchDealError):
            number = parse_deal_number(self.number)
            if deal(number) == board:
                return number
        return None


def read_title(line: str) -> Title | None:
    line = " ".join(line.split()).strip('",; ')
    rules = None
    if stated := _RULES.search(line):
        variant, cells, autoplay = map(str.lower, stated.groups())
        rules = Rules(Variant(variant), int(cells), autoplay == "on")
        line = line[: stated.start()]
    if catalogued := _NUMBER_AND_RUN.fullmatch(line):
        return Title(catalogued[1], "", rules, catalogued[2], is_plain=True)
    if numbered := _NUMBERED.match(line):
        rest = numbered[2].lstrip(' :,;.*_"').rstrip("*")
        start = _start_of_moves(rest)
        remark = one_line(rest[:start].rstrip(' :,;"'))
        return Title(numbered[1], remark, rules, rest[start:], bool(_PLAIN.match(line)))
    return Title("", one_line(line.lstrip("#")), rules) if line.startswith("#") else None


def write_title(text: str, rules: Rules) -> str:
    # Square brackets are kept for the rules, so that no name can pass for them.
    words = one_line(text).replace("[", "(").replace("]", ")")
    title = words if words.startswith("#") else f"# {words}".rstrip()
    if (read := read_title(title)) and (read.moves or " " in read.number):
        number, _, digits = read.number.partition(" ")
        title = f"#{number} “{' '.join(filter(None, [digits, read.remark, read.moves]))}”"
    return with_rules(title, rules)


def with_rules(title: str, rules: Rules) -> str:
    if rules == Rules():
        return title
    autoplay = "on" if rules.autoplay else "off"
    return f"{title} [{rules.variant}, cells {rules.cells}, autoplay {autoplay}]"


def one_line(text: str, limit: int = MAX_TITLE_LENGTH) -> str:
    """Shorten untrusted text, and remove whatever could steer a terminal or break a line."""
    harmless = "".join(
        " " if unicodedata.category(character) in _CONTROLS_AND_SURROGATES else character
        for character in _DIRECTION_MARKS.sub("", text.strip()[:limit])
    )
    return " ".join(harmless.split())


def _start_of_moves(text: str) -> int:
    """Return the index where the remark ends and the moves begin.

    Nothing in brackets is a move, nor is a remark in curly quotes.
    """
    if _QUOTED.fullmatch(text.strip()):
        return len(text)
    words = list(WORD.finditer(BRACKETED.sub(lambda aside: " " * len(aside[0]), text)))
    are_moves = [bool(read_move(word[0])) for word in words]
    # Initials such as "AB" spell a move too, but have no digit.
    if sum(are_moves) * 2 > len(words) and are_moves[0] and not words[0][0].isalpha():
        return words[0].start()
    if words and len(words[-1][0]) >= _SURE_RUN_TOGETHER and read_run(words[-1][0]):
        return words[-1].start()
    for index, word in enumerate(words):
        if sum(are_moves[index : index + _SURE_RUN]) == _SURE_RUN:
            # A misprint among the first moves must not hide those before it.
            is_misprinted = any(are_moves[:index]) and not words[0][0].isalpha()
            return words[0].start() if is_misprinted else word.start()
    return len(text)
