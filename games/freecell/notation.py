"""Moves in standard notation: source, then target, as in "3a", "b7", "8h" and "13v4"."""

import re
from typing import NamedTuple, Self

COLUMNS = "12345678"
CELLS = "abcd"
HOME = "h"

_MOVE = re.compile(r"([1-8a-dh])([1-8a-dh])(?:v([1-9a-fA-F]))?")


class MalformedMoveError(ValueError):
    """The text is not a move at all. A move that breaks a rule is an IllegalMoveError."""


class Move(NamedTuple):
    source: str
    target: str
    # Left out, it follows from the ranks, or is one card into an empty column.
    length: int | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _MOVE.fullmatch(text)
        if not match:
            raise MalformedMoveError(f"{text!r} is not a move")
        source, target, length = match.groups()
        return cls(source, target, int(length, 16) if length else None)

    def __str__(self) -> str:
        suffix = f"v{self.length:x}" if self.length else ""
        return f"{self.source}{self.target}{suffix}"
