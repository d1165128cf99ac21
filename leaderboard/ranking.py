"""Reading a board: a page at a time, or around one player."""

from collections.abc import Collection
from typing import NamedTuple

from leaderboard.boards import Board
from leaderboard.models import Standing, View
from leaderboard.orders import Cursor, Everyone, Few, in_view

PAGE_SIZE = 25
NEIGHBOURS = 2

_SHOWN_FIELDS = (
    *("score", "tiebreak"),
    *("player__name", "player__username", "player__is_active", "player__bot_pace"),
    *("game__time_ms", "game__moves", "game__first_sight", "game__flagged", "game__assisted"),
)


class Row(NamedTuple):
    rank: int
    standing: Standing
    figures: dict[str, int]


class Page(NamedTuple):
    rows: list[Row]
    next: Cursor | None


class Ranking:
    """One view of one board, among everyone or among some players. Ranks count only those.

    It remembers what it has counted, so make a new one for each request.
    """

    def __init__(
        self, board: Board, view: View = View.FAIR, among: Collection[str] | None = None
    ) -> None:
        self.board, self._view = board, view
        self._order = Everyone(board, view) if among is None else Few(board, view, among)

    def page(self, after: Cursor | None = None, size: int | None = None) -> Page:
        size = size or PAGE_SIZE
        found = self._order.after(after, size + 1)
        rows = self._rows(found[:size], is_top=after is None)
        return Page(rows, found[size - 1] if len(found) > size else None)

    def around(self, player_id: str | None) -> list[Row]:
        """The player's row between its neighbours, or nothing if they have none."""
        own = self._order.place_of(player_id) if player_id else None
        if own is None:
            return []
        before, after = self._order.before(own, NEIGHBOURS), self._order.after(own, NEIGHBOURS)
        return self._rows([*before, own, *after])

    def count_below(self, score: int) -> int:
        return self._order.count_below(score)

    def _rows(self, stretch: list[Cursor], *, is_top: bool = False) -> list[Row]:
        if not stretch:
            return []
        ranks = self._ranks([place.score for place in stretch], is_top=is_top)
        players = [place.player_id for place in stretch]
        rows = Standing.objects.filter(in_view(self.board, self._view), player__in=players)
        shown = rows.select_related("player", "game").only(*_SHOWN_FIELDS)
        found = {Cursor(row.score, row.tiebreak, row.player_id): row for row in shown}
        return [
            Row(ranks[place.score], found[place], self.board.figures(place.score, place.tiebreak))
            for place in stretch
            # A worker may just have replaced it.
            if place in found
        ]

    def _ranks(self, scores: list[int], *, is_top: bool) -> dict[int, int]:
        """By score. A stretch may begin in the middle of a tie."""
        best = scores[0]
        tied = scores.count(best)
        better = 0 if is_top else self.count_below(best)
        as_good = tied if is_top else self.count_below(best + 1)
        ranks = {best: better + 1}
        for position, score in enumerate(scores[tied:], start=as_good + 1):
            ranks.setdefault(score, position)
        return ranks


def beyond(shown: list[Row], around: list[Row], player_id: str | None) -> list[Row]:
    """What must be added to `shown` for the player to find their row."""
    listed = {row.standing.player_id for row in shown}
    return [] if player_id in listed else [r for r in around if r.standing.player_id not in listed]
