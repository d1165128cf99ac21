"""The line above a solution: `#617 Name (remark)`, and any unusual rules in square brackets."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from games.freecell.board import CELL_COUNT, Board
from games.freecell.deals import NoSuchDealError, deal, parse_deal_number
from games.freecell.rules import Rules, Variant

MAX_TITLE_LENGTH = 200

_NUMBERED = re.compile(
    r"(?:(?:freecell )?(?:game|deal|giv|spill)(?: no\.?| number)?:? ?#?|(?:freecell )?#+) ?"
    r"(\d{1,3}(?:[,.'’]\d{3})+(?!\d)|\d+)(.*)",
    re.IGNORECASE,
)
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

    def deal_of(self, board: Board) -> int | None:
        """The title's number, if `board` really is that deal."""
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
    if numbered := _NUMBERED.match(line):
        return Title(numbered[1], one_line(numbered[2].lstrip(" :,;")), rules)
    return Title("", one_line(line.lstrip("#")), rules) if line.startswith("#") else None


def write_title(text: str, rules: Rules) -> str:
    # Square brackets are kept for the rules, so that no name can pass for them.
    words = one_line(text).replace("[", "(").replace("]", ")")
    title = words if words.startswith("#") else f"# {words}".rstrip()
    if rules == Rules():
        return title
    autoplay = "on" if rules.autoplay else "off"
    return f"{title} [{rules.variant}, cells {rules.cells}, autoplay {autoplay}]"


def one_line(text: str, limit: int = MAX_TITLE_LENGTH) -> str:
    """Someone's text, with nothing left in it that could steer a terminal or break a line."""
    harmless = "".join(
        " " if unicodedata.category(character) in _CONTROLS_AND_SURROGATES else character
        for character in _DIRECTION_MARKS.sub("", text.strip()[:limit])
    )
    return " ".join(harmless.split())
