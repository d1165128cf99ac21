"""Reading a board: a page at a time, or around one player."""

import re
from collections.abc import Collection
from typing import NamedTuple, Self

from django.db.models import F, Q, QuerySet

from leaderboard.boards import Board
from leaderboard.models import Standing, View

PAGE_SIZE = 50
NEIGHBOURS = 2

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

    def backward(self) -> Q:
        return Q(score__lte=self.score) & (
            Q(score__lt=self.score)
            | Q(tiebreak__lt=self.tiebreak)
            | Q(tiebreak=self.tiebreak, player__lt=self.player_id)
        )


class Row(NamedTuple):
    rank: int
    standing: Standing
    figures: dict[str, int]


class Page(NamedTuple):
    rows: list[Row]
    next: Cursor | None


class Ranking:
    """One view of one board, among everyone or among some players. Ranks count only those."""

    def __init__(
        self, board: Board, view: View = View.FAIR, among: Collection[str] | None = None
    ) -> None:
        self.board = board
        rows = Standing.objects.alias(in_view=F("views").bitand(int(view)))
        self._rows = rows.filter(board=board.key, in_view=int(view))
        if among is not None:
            self._rows = self._rows.filter(player__in=among)

    def page(self, after: Cursor | None = None, size: int | None = None) -> Page:
        size = size or PAGE_SIZE
        found = list(self._in_order(after.onward() if after else Q())[: size + 1])
        rows = self._rank(found[:size], is_top=after is None)
        return Page(rows, Cursor.of(found[size - 1]) if len(found) > size else None)

    def around(self, player_id: str | None) -> list[Row]:
        """The player's row between its neighbours, or nothing if they have none."""
        own = list(self._in_order(Q(player=player_id)).order_by()) if player_id else []
        if not own:
            return []
        place = Cursor.of(own[0])
        before = list(self._in_order(place.backward()).reverse()[:NEIGHBOURS])
        return self._rank([*reversed(before), *own, *self._in_order(place.onward())[:NEIGHBOURS]])

    def count(self, **scores: int) -> int:
        """With bounds such as `gte=1000`."""
        return self._rows.filter(**{f"score__{how}": at for how, at in scores.items()}).count()

    def _in_order(self, condition: Q) -> QuerySet[Standing]:
        rows = self._rows.filter(condition).select_related("player", "game")
        return rows.defer("game__board", "game__history").order_by("score", "tiebreak", "player")

    def _rank(self, stretch: list[Standing], *, is_top: bool = False) -> list[Row]:
        """A stretch may begin in the middle of a tie."""
        if not stretch:
            return []
        first = stretch[0]
        better = tied_before = 0
        if not is_top:
            better = self.count(lt=first.score)
            tied_before = self._rows.filter(Cursor.of(first).backward(), score=first.score).count()
        ranks = {first.score: better + 1}
        for position, standing in enumerate(stretch, start=better + tied_before + 1):
            ranks.setdefault(standing.score, position)
        return [
            Row(ranks[each.score], each, self.board.figures(each.score, each.tiebreak))
            for each in stretch
        ]


def beyond(shown: list[Row], around: list[Row], player_id: str | None) -> list[Row]:
    """What must be added to `shown` for the player to find their row."""
    listed = {row.standing.player_id for row in shown}
    return [] if player_id in listed else [r for r in around if r.standing.player_id not in listed]
