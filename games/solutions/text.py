"""From a file's bytes, whatever saved them, to numbered lines."""

import re
from itertools import pairwise
from math import inf
from typing import NamedTuple

from games.solutions.faults import Fault, UnreadableError
from games.solutions.spelling import WORD
from games.solutions.titles import one_line

MAX_BYTES = 1_000_000

_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    "cp1252",
]
# Every card and move has such a pair. Bytes that are taken for the wrong encoding seldom do.
_LEGIBLE = re.compile(r"[A-Za-z0-9][ -~♠-♧]|\A[\s!-~]*+\Z")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
# Joined files' byte order marks, zero-width spaces, emoji selectors, padding and terminal colours.
_INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x00\x1a]|\x1b\[[\d;]*m")
_MAIL_QUOTATION = re.compile(r"^(?:> ?)+")
_CODE_FENCE = re.compile(r"\s*+(?:(?:`{3,}+|~{3,}+) ?[\w-]*|\[/?code\])", re.IGNORECASE)
# How people write a line that has nothing on it.
_NOTHING = re.compile(r"\s*+(?:--?|[(<\[]?empty[)>\]]?)", re.IGNORECASE)
_LONGEST_QUOTE = 50


class Line(NamedTuple):
    number: int
    text: str
    # In a board, a blank line may be an empty column.
    blanks_above: int = 0
    blanks_below: int = 0


def decode(data: bytes) -> str:
    """Decode a file in whichever known encoding it has. Raises UnreadableError."""
    # Most processes that import this module never read a file.
    from charset_normalizer import from_bytes

    require_size(data)
    # The library judges by likeness to prose, which suit symbols and colour codes lack. So it may
    # rule out no encoding for that, and a byte order mark or valid UTF-8 outranks its opinion.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    for match in sorted(matches, key=lambda match: (not match.bom, match.encoding != "utf_8")):
        text = str(match)
        if _LEGIBLE.search(text) and "\0" not in text.rstrip("\0\r\n"):
            return text
    raise UnreadableError(Fault.NOT_TEXT)


def require_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise UnreadableError(Fault.TOO_LARGE)


def lines_of(text: str) -> list[Line]:
    """Split a text into numbered lines. Blank lines and code fences are counted, but left out."""
    written = _LINE_END.split(_INVISIBLE.sub("", text))
    if not written[-1]:
        written.pop()
    found, blanks = [], 0
    for number, line in enumerate(written, start=1):
        line = (_MAIL_QUOTATION.sub("", line) if line.startswith(">") else line).rstrip()
        if not line or not WORD.search(line) or _NOTHING.fullmatch(line):
            blanks += 1
        elif not _CODE_FENCE.fullmatch(line):
            found.append((number, line, blanks))
            blanks = 0
    return [Line(*line, below) for line, (_, _, below) in pairwise([*found, (0, "", blanks)])]


def quote(word: str) -> str:
    """Return enough of `word` for a message to point at it."""
    return one_line(word, _LONGEST_QUOTE)
