"""Finding places in a board's order: in the database for everyone, in memory for a few."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, Self, TypeAlias

from django.db.models import F, Func, Q, QuerySet, Sum, TextField, Value
from django.db.models.lookups import Exact, GreaterThan, LessThan

from leaderboard import bands
from leaderboard.boards import Leaderboard
from leaderboard.models import Band, Standing, View

# Either the ids themselves, or a query that gives them.
PlayerIds: TypeAlias = Collection[str] | QuerySet[Any, str]

_CURSOR = re.compile(r"(-?[0-9]{1,18})\.(-?[0-9]{1,18})\.([0-9A-Za-z]{1,32})")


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


class _Tuple(Func):
    """An SQL row value. Comparing it whole lets the index seek into the middle of a long tie."""

    template = "(%(expressions)s)"
    output_field = TextField()


class DatabaseOrder:
    """The order of all a board's rows, read from the index and counted by bands."""

    def __init__(self, board: Leaderboard, view: View) -> None:
        self._board, self._in_view = board, in_view(board, view)
        self._rows = Standing.objects.filter(self._in_view).order_by(*Cursor._fields)

    def place_of(self, player_id: str) -> Cursor | None:
        return next(iter(_places_of([player_id], self._in_view)), None)

    def after(self, place: Cursor | None, limit: int) -> list[Cursor]:
        rows = self._rows.filter(GreaterThan(*_sides(place))) if place else self._rows
        return _places(rows[:limit])

    def before(self, place: Cursor, limit: int) -> list[Cursor]:
        return _places(self._rows.filter(LessThan(*_sides(place))).reverse()[:limit])[::-1]

    def count_below(self, score: int) -> int:
        start = bands.start_of(self._board.measure, score)
        count = sum(size for at, size in self._band_sizes if at < start)
        if start < score:
            count += self._rows.filter(score__gte=start, score__lt=score).count()
        return count

    @cached_property
    def _band_sizes(self) -> list[tuple[int, int]]:
        return list(Band.objects.filter(self._in_view).values_list("start").annotate(Sum("size")))


class MemoryOrder:
    """The order of a few players' rows, sorted in memory.

    The database would walk the whole board to find them in order.
    """

    def __init__(self, board: Leaderboard, view: View, player_ids: PlayerIds) -> None:
        self._places = _places_of(player_ids, in_view(board, view))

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
    compared = (view | View.BOTS | View.UNLISTED) ^ (view & View.UNLISTED)
    return Q(Exact(F("views").bitand(int(compared)), int(view & compared)))


# The fair results of people, as their clubs see them.
FAIR_VIEW = _has_view(View.FAIR | View.UNLISTED)


def _places(rows: QuerySet[Standing]) -> list[Cursor]:
    return [*map(Cursor._make, rows.values_list(*Cursor._fields))]


def _places_of(player_ids: PlayerIds, view: Q) -> list[Cursor]:
    # Asking for the game, which the board's index lacks, keeps SQLite from reading all that index.
    rows = Standing.objects.filter(view, player__in=player_ids).values_list(*Cursor._fields, "game")
    return sorted(Cursor(*place) for *place, _ in rows)


def _sides(place: Cursor) -> tuple[_Tuple, _Tuple]:
    return _Tuple(*Cursor._fields), _Tuple(*map(Value, place))
