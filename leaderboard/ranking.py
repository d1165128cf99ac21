"""Reading a board: a page at a time, and around one player."""

from typing import NamedTuple

from leaderboard.boards import Leaderboard
from leaderboard.models import Standing, View
from leaderboard.orders import Cursor, DatabaseOrder, MemoryOrder, PlayerIds, in_view

PAGE_SIZE = 25
NEIGHBOURS = 2

# Made once, because making it takes longer than running it.
_SHOWN = Standing.objects.select_related("player", "game").only(
    *("score", "tiebreak"),
    *("player__name", "player__username", "player__is_active", "player__is_bot"),
    *("player__emblem", "player__colour"),
    *("game__time_ms", "game__moves", "game__first_sight", "game__flagged", "game__assisted"),
)


class Row(NamedTuple):
    rank: int
    standing: Standing
    figures: dict[str, int]


class Page(NamedTuple):
    rows: list[Row]
    next: Cursor | None
    # The viewer's row between its neighbours, wherever it is. Empty if they have none.
    around_you: list[Row]

    def row_of(self, viewer_id: str | None) -> Row | None:
        return next((row for row in self.around_you if row.standing.player_id == viewer_id), None)

    def beyond(self, viewer_id: str | None) -> list[Row]:
        """Return the viewer's row and its neighbours that are not in `rows`, unless theirs is."""
        listed = {row.standing.player_id for row in self.rows}
        unlisted = [row for row in self.around_you if row.standing.player_id not in listed]
        return [] if viewer_id in listed else unlisted


class Ranking:
    """One view of one board, among everyone or among some players. Ranks count only those.

    It remembers what it has counted, so make a new one for each request.
    """

    def __init__(
        self, board: Leaderboard, view: View = View.FAIR, among: PlayerIds | None = None
    ) -> None:
        if among is not None:
            view |= View.UNLISTED  # A board of friends or clubmates is no public list.
        self.board, self._view = board, view
        self._order = (
            DatabaseOrder(board, view) if among is None else MemoryOrder(board, view, among)
        )

    def page(
        self, after: Cursor | None = None, size: int | None = None, viewer_id: str | None = None
    ) -> Page:
        size = size or PAGE_SIZE
        found = self._order.after(after, size + 1)
        listed, around = found[:size], self._around(viewer_id)
        standings = self._standings_at([*listed, *around])
        return Page(
            self._rows(listed, standings, is_top=after is None),
            listed[-1] if len(found) > size else None,
            self._rows(around, standings),
        )

    def is_empty(self) -> bool:
        return not self._order.after(None, 1)

    def count_below(self, score: int) -> int:
        return self._order.count_below(score)

    def _around(self, player_id: str | None) -> list[Cursor]:
        own = self._order.place_of(player_id) if player_id else None
        if own is None:
            return []
        return [*self._order.before(own, NEIGHBOURS), own, *self._order.after(own, NEIGHBOURS)]

    def _standings_at(self, places: list[Cursor]) -> dict[Cursor, Standing]:
        if not places:
            return {}
        players = [place.player_id for place in places]
        rows = _SHOWN.filter(in_view(self.board, self._view), player__in=players)
        return {Cursor(row.score, row.tiebreak, row.player_id): row for row in rows}

    def _rows(
        self, stretch: list[Cursor], found: dict[Cursor, Standing], *, is_top: bool = False
    ) -> list[Row]:
        if not stretch:
            return []
        ranks = self._ranks([place.score for place in stretch], is_top=is_top)
        return [
            Row(ranks[place.score], found[place], self.board.figures(place.score, place.tiebreak))
            for place in stretch
            # A worker may just have replaced it.
            if place in found
        ]

    def _ranks(self, scores: list[int], *, is_top: bool) -> dict[int, int]:
        """Map each of these consecutive scores to its rank.

        They may begin in the middle of a tie.
        """
        best = scores[0]
        tied = scores.count(best)
        better = 0 if is_top else self.count_below(best)
        as_good = tied if is_top else self.count_below(best + 1)
        ranks = {best: better + 1}
        for position, score in enumerate(scores[tied:], start=as_good + 1):
            ranks.setdefault(score, position)
        return ranks
