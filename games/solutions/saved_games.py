"""A game as the API gives it, which is also what a replay saves as JSON."""

import json
import re
from contextlib import suppress
from typing import Any

from games.freecell.board import CELL_COUNT
from games.freecell.deals import NoSuchDealError, deal, parse_deal_number
from games.freecell.notation import Move
from games.freecell.refusals import IllegalMoveError
from games.freecell.rules import Rules, Variant
from games.solutions.faults import Fault, UnreadableError
from games.solutions.scanning import Passage, WrittenMove
from games.solutions.spelling import read_move
from games.solutions.text import quote
from games.solutions.titles import Title, one_line
from games.solutions.writing import unambiguous

_OPENING = re.compile(r'\ufeff?\s*\{\s*"')


def is_saved_game(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_saved_game(text: str) -> Passage:
    try:
        game = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(Fault.BAD_JSON, getattr(error, "lineno", None)) from None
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
            return Passage(1, title, moves=[WrittenMove(move, 1) for move in moves])
    raise UnreadableError(Fault.BAD_JSON)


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
    """In the API, a bare move into an empty column is one card. Checking reports any fault."""
    moves = list(line)
    with suppress(NoSuchDealError, IllegalMoveError):
        for index, move in enumerate(unambiguous(rules, deal(parse_deal_number(number)), line)):
            moves[index] = move
    return moves
