"""Reading a board a page at a time."""

import re
from typing import NamedTuple, Self

from django.db.models import Q, QuerySet

from leaderboard.models import Standing

PAGE_SIZE = 50

_CURSOR = re.compile(r"(-?[0-9]{1,18})\.(-?[0-9]{1,18})\.([0-9A-Za-z]{1,32})")


class BadCursorError(ValueError):
    pass


class Cursor(NamedTuple):
    """A place in a board's order. Unlike an offset, it stays put when better results arrive."""

    score: int
    tiebreak: int
    player_id: str

    @classmethod
    def of(cls, standing: Standing) -> Self:
        return cls(standing.score, standing.tiebreak, standing.player_id)

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _CURSOR.fullmatch(text)):
            raise BadCursorError(text)
        return cls(int(match[1]), int(match[2]), match[3])

    def __str__(self) -> str:
        return f"{self.score}.{self.tiebreak}.{self.player_id}"

    def onward(self) -> Q:
        """The rows after this place. The first term alone lets the index seek."""
        return Q(score__gte=self.score) & (
            Q(score__gt=self.score)
            | Q(tiebreak__gt=self.tiebreak)
            | Q(tiebreak=self.tiebreak, player__gt=self.player_id)
        )


class Row(NamedTuple):
    rank: int
    standing: Standing


class Page(NamedTuple):
    rows: list[Row]
    next: Cursor | None


def read_page(board: str, after: Cursor | None = None) -> Page:
    standings = Standing.objects.filter(board=board)
    in_order = (
        standings.filter(after.onward() if after else Q())
        .select_related("player", "game")
        .defer("game__board", "game__history")
        .order_by("score", "tiebreak", "player")
    )
    found = list(in_order[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return Page(_rank(standings, shown), Cursor.of(shown[-1]) if found != shown else None)


def _rank(board: QuerySet[Standing], shown: list[Standing]) -> list[Row]:
    """`shown` is a stretch of the board, which may begin in the middle of a tie."""
    if not shown:
        return []
    first = shown[0]
    better = board.filter(score__lt=first.score).count()
    tied_before = board.filter(score=first.score).exclude(Cursor.of(first).onward()).count() - 1
    ranks = {first.score: better + 1}
    for position, standing in enumerate(shown, start=better + tied_before + 1):
        ranks.setdefault(standing.score, position)
    return [Row(ranks[standing.score], standing) for standing in shown]
