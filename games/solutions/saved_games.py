"""A game as the API gives it, which is also what a replay saves as JSON."""

import json
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from typing import Any

from games.freecell.board import CELL_COUNT
from games.freecell.deals import NoSuchDealError, deal, parse_deal_number
from games.freecell.notation import Move
from games.freecell.refusals import IllegalMoveError
from games.freecell.rules import Rules, Variant
from games.solutions.faults import Fault, UnreadableError
from games.solutions.passages import Passage, WrittenMove
from games.solutions.spelling import read_move
from games.solutions.text import Line, quote
from games.solutions.titles import Title, one_line
from games.solutions.writing import unambiguous

_OPENING = re.compile(r'\s*+\{\s*+"')


class SavedGames:
    """Finds the saved games in a text, which may also have prose and code fences."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines

    def at(self, index: int) -> tuple[Passage, int] | None:
        """Return the game that begins on this line, if one does, and how many lines it has."""
        first = self._lines[index]
        if "{" not in first.text or not _OPENING.match(self._text, self._starts[index]):
            return None
        try:
            game, end = json.JSONDecoder(strict=False).raw_decode(
                self._text, self._text.index("{", self._starts[index])
            )
        except json.JSONDecodeError as error:
            raise UnreadableError(Fault.BAD_JSON, self._lines[error.lineno - 1].number) from None
        except (ValueError, RecursionError):
            raise UnreadableError(Fault.BAD_JSON, first.number) from None
        following = bisect_left(self._starts, end)
        if self._text[end : self._starts[following]].strip():
            raise UnreadableError(Fault.BAD_JSON, self._lines[following - 1].number)
        return _passage(game, first.number), following - index

    @cached_property
    def _text(self) -> str:
        return "\n".join(line.text for line in self._lines)

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(line.text) + 1 for line in self._lines), initial=0))


def _passage(game: Any, first_line: int) -> Passage:
    match game:
        case {
            "deal": int() | None as number,
            "variant": str(variant),
            "cells": int(cells),
            "autoplay": bool(autoplay),
            "line": list(line),
        } if variant in list(Variant) and 0 <= cells <= CELL_COUNT:
            rules = Rules(Variant(variant), cells, autoplay)
            title = Title("" if number is None else str(number), _player_name(game), rules)
            moves = _as_played(title.number, rules, [_move(str(word)) for word in line])
            written = [WrittenMove(move, first_line) for move in moves]
            return Passage(first_line, title, moves=written, is_saved_game=True)
    raise UnreadableError(Fault.BAD_JSON, first_line)


def _player_name(game: dict[str, Any]) -> str:
    match game:
        case {"player": {"name": str(name)}}:
            return one_line(name)
    return ""


def _move(word: str) -> Move:
    if move := read_move(word):
        return move
    raise UnreadableError(Fault.NOT_A_MOVE, word=quote(word))


def _as_played(number: str, rules: Rules, line: list[Move]) -> list[Move]:
    """Give a length to each bare move into an empty column, which in the API is one card.

    From an illegal move on, the line is left as it is, for the check to report.
    """
    moves = list(line)
    with suppress(NoSuchDealError, IllegalMoveError):
        for index, move in enumerate(unambiguous(rules, deal(parse_deal_number(number)), line)):
            moves[index] = move
    return moves
