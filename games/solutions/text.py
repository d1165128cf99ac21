"""From a file's bytes, whatever saved them, to numbered lines."""

import codecs
import re
from typing import NamedTuple

from games.solutions.faults import Fault, UnreadableError
from games.solutions.spelling import WORD
from games.solutions.titles import one_line

MAX_BYTES = 1_000_000

_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
# Joined files' byte order marks, zero-width spaces, emoji selectors, padding and terminal colours.
_INVISIBLE = re.compile(r"[\ufeff\u200b\u2060\ufe0e\ufe0f\x00\x1a]|\x1b\[[\d;]*m")
# What a mail's quotation or a forum's code block puts round a text.
_WRAPPING = re.compile(r"^(?:> ?)+|^```\w*$")
_LONGEST_QUOTE = 50


class Line(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise UnreadableError(Fault.TOO_LARGE)
    if encoding := _wide_encoding(data):
        return data.decode(encoding, errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def lines_of(text: str) -> list[Line]:
    """Blank lines are counted, but left out."""
    lines = (_WRAPPING.sub("", line.rstrip()) for line in _LINE_END.split(_INVISIBLE.sub("", text)))
    return [Line(number, line) for number, line in enumerate(lines, start=1) if WORD.search(line)]


def quote(word: str) -> str:
    """Enough of `word` for a message to point at it."""
    return one_line(word, _LONGEST_QUOTE)


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows in that every other byte is zero.
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return None
