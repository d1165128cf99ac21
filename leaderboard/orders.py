"""Finding places in a board's order: in the database for everyone, in memory for a few.

The queries are SQL because a page makes ten, and the ORM takes longer to build one than to run it.
"""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, Self, TypeAlias

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.db.models.lookups import Exact

from leaderboard import bands
from leaderboard.boards import Leaderboard
from leaderboard.models import Band, Standing, View

# Either the ids themselves, or a query that gives them.
PlayerIds: TypeAlias = Collection[str] | QuerySet[Any, str]

_CURSOR = re.compile(r"(-?[0-9]{1,18})\.(-?[0-9]{1,18})\.([0-9A-Za-z]{1,32})")

_STANDINGS, _PLACE = Standing._meta.db_table, "score, tiebreak, player_id"
_IN_VIEW = "board = %s AND (views & %s) = %s"
_PLACES = f"SELECT {_PLACE} FROM {_STANDINGS} WHERE {_IN_VIEW}"
_TOP = f"{_PLACES} ORDER BY 1, 2, 3 LIMIT %s"
# Comparing a place whole lets the index seek into the middle of a long tie.
_AFTER = f"{_PLACES} AND ({_PLACE}) > (%s, %s, %s) ORDER BY 1, 2, 3 LIMIT %s"
_BEFORE = f"{_PLACES} AND ({_PLACE}) < (%s, %s, %s) ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT %s"
_COUNT = f"SELECT COUNT(*) FROM {_STANDINGS} WHERE {_IN_VIEW} AND score >= %s AND score < %s"
_BAND_SIZES = f"SELECT start, SUM(size) FROM {Band._meta.db_table} WHERE {_IN_VIEW} GROUP BY 1"
# SQLite would read the board's whole index for each player. CROSS JOIN makes it start from them.
_OF_PLAYERS = f"""
    SELECT {_PLACE} FROM {{ids}} CROSS JOIN {_STANDINGS} WHERE player_id = value AND {_IN_VIEW}
"""
_JSON_ITEMS = {"sqlite": "json_each(%s)", "postgresql": "json_array_elements_text(%s)"}


class BadCursorError(ValueError):
    pass


class Cursor(NamedTuple):
    """A place in a board's order. Unlike an offset, it stays put when better results arrive."""

    score: int
    tiebreak: int
    player_id: str

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _CURSOR.fullmatch(text)):
            raise BadCursorError(text)
        return cls(int(match[1]), int(match[2]), match[3])

    def __str__(self) -> str:
        return f"{self.score}.{self.tiebreak}.{self.player_id}"


class DatabaseOrder:
    """The order of all a board's rows, read from the index and counted by bands."""

    def __init__(self, board: Leaderboard, view: View) -> None:
        self._board, self._view = board, view
        self._in_view = (board.key, *_bits_of(view))

    def place_of(self, player_id: str) -> Cursor | None:
        return next(iter(_places_of([player_id], self._board, self._view)), None)

    def after(self, place: Cursor | None, limit: int) -> list[Cursor]:
        if place is None:
            return _places(_TOP, *self._in_view, limit)
        return _places(_AFTER, *self._in_view, *place, limit)

    def before(self, place: Cursor, limit: int) -> list[Cursor]:
        return _places(_BEFORE, *self._in_view, *place, limit)[::-1]

    def count_below(self, score: int) -> int:
        start = bands.start_of(self._board.measure, score)
        count = sum(int(size) for at, size in self._band_sizes if at < start)
        if start < score:
            count += _rows(_COUNT, *self._in_view, start, score)[0][0]
        return count

    @cached_property
    def _band_sizes(self) -> list[tuple[int, int]]:
        return _rows(_BAND_SIZES, *self._in_view)


class MemoryOrder:
    """The order of a few players' rows, sorted in memory.

    The database would walk the whole board to find them in order.
    """

    def __init__(self, board: Leaderboard, view: View, player_ids: PlayerIds) -> None:
        self._places = _places_of(player_ids, board, view)

    def place_of(self, player_id: str) -> Cursor | None:
        return next((place for place in self._places if place.player_id == player_id), None)

    def after(self, place: Cursor | None, limit: int) -> list[Cursor]:
        return self._places[bisect_right(self._places, place) if place else 0 :][:limit]

    def before(self, place: Cursor, limit: int) -> list[Cursor]:
        return self._places[: bisect_left(self._places, place)][-limit:]

    def count_below(self, score: int) -> int:
        return bisect_left(self._places, score, key=attrgetter("score"))


def in_view(board: Leaderboard, view: View) -> Q:
    """Return the filter for one view of a board. It fits both Standing and Band."""
    return _has_view(view) & Q(board=board.key)


def _has_view(view: View) -> Q:
    compared, wanted = _bits_of(view)
    return Q(Exact(F("views").bitand(compared), wanted))


def _bits_of(view: View) -> tuple[int, int]:
    """Return the bits of `views` that decide whether a row is in the view, and their values."""
    compared = (view | View.BOTS | View.UNLISTED) ^ (view & View.UNLISTED)
    return int(compared), int(view & compared)


# The fair results of people, as their clubs see them.
FAIR_VIEW = _has_view(View.FAIR | View.UNLISTED)


def _places_of(player_ids: PlayerIds, board: Leaderboard, view: View) -> list[Cursor]:
    # The ids are one parameter, since a keen player has thousands of friends. They are sorted so
    # that each page of the index is read once.
    sql = _OF_PLAYERS.format(ids=_JSON_ITEMS[connection.vendor])
    return sorted(_places(sql, json.dumps(sorted(player_ids)), board.key, *_bits_of(view)))


def _places(sql: str, *parameters: str | int) -> list[Cursor]:
    return [*map(Cursor._make, _rows(sql, *parameters))]


def _rows(sql: str, *parameters: str | int) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()  # type: ignore[no-any-return]
