"""Reading a tournament's standings, in the same few queries however many have entered."""

from typing import NamedTuple, Self

from django.db.models import Count, F, Q, QuerySet

from games.tournaments.models import Tournament, TournamentEntry
from games.tournaments.queries import entries_of
from games.tournaments.scoring import EntryScore
from server.accounts.models import Player

PAGE_SIZE = 25
NEIGHBOURS = 2
PODIUM_STEPS = 3

_PLAYER_FIELDS = ("name", "username", "is_active", "is_bot", "emblem", "colour")


class EntryCursor(NamedTuple):
    """A place in the order. Of equal scores, whoever entered first is listed first."""

    score: int
    entry_id: int

    def __str__(self) -> str:
        return f"{self.score}_{self.entry_id}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError."""
        score, entry_id = map(int, text.split("_"))
        if max(abs(score), abs(entry_id)) >= 2**63:
            raise ValueError(text)
        return cls(score, entry_id)


class EntryRow(NamedTuple):
    rank: int
    player: Player
    wins: int
    total_ms: int
    progress: int
    played: int
    # Whether a flagged win is among those counted.
    flagged: bool


class EntryPage(NamedTuple):
    rows: list[EntryRow]
    next: EntryCursor | None
    # The viewer's row between its neighbours, wherever it is. Empty if they have none.
    around_you: list[EntryRow]


class Standings:
    def __init__(
        self, tournament: Tournament, *, with_flagged: bool = False, of_bots: bool = False
    ) -> None:
        self._field = "score_of_all" if with_flagged else "score"
        is_bots = Q(player__in=Player.objects.bots())
        entries = entries_of(tournament).filter(is_bots if of_bots else ~is_bots)
        entries = entries.alias(key=F(self._field))
        self._entries = entries.filter(**{f"{self._field}__isnull": False})
        self._in_order = (
            self._entries.select_related("player")
            .only(
                *("tournament", "played", "score", "score_of_all"),
                *(f"player__{name}" for name in _PLAYER_FIELDS),
            )
            .order_by(self._field, "pk")
        )

    def page(
        self, after: EntryCursor | None = None, viewer_id: str | None = None, size: int = PAGE_SIZE
    ) -> EntryPage:
        found = [*(self._after(after) if after else self._in_order)[: size + 1]]
        listed = found[:size]
        return EntryPage(
            self._rows(listed, is_top=after is None),
            self._place_of(listed[-1]) if len(found) > size else None,
            self._rows(self._around(viewer_id)) if viewer_id else [],
        )

    def whole(self) -> list[EntryRow]:
        return self._rows([*self._in_order], is_top=True)

    def podium(self) -> list[EntryRow]:
        """Those who rank among the first three, and have won a deal."""
        first = [*self._in_order[:PODIUM_STEPS]]
        if not first:
            return []
        as_good = self._in_order.filter(Q(key__lte=self._score_of(first[-1])))
        # Only a win takes a packed score below zero.
        return self._rows([*as_good.filter(Q(key__lt=0))], is_top=True)

    def count(self) -> int:
        return self._entries.count()

    def _score_of(self, entry: TournamentEntry) -> int:
        return int(getattr(entry, self._field))

    def _place_of(self, entry: TournamentEntry) -> EntryCursor:
        return EntryCursor(self._score_of(entry), entry.pk)

    def _after(self, place: EntryCursor) -> QuerySet[TournamentEntry]:
        is_later = Q(key__gt=place.score) | Q(pk__gt=place.entry_id)
        return self._in_order.filter(Q(key__gte=place.score), is_later)

    def _around(self, player_id: str) -> list[TournamentEntry]:
        own = self._in_order.filter(player=player_id).first()
        if own is None:
            return []
        place = self._place_of(own)
        is_earlier = Q(key__lt=place.score) | Q(pk__lt=place.entry_id)
        before = self._in_order.filter(Q(key__lte=place.score), is_earlier).reverse()
        return [*[*before[:NEIGHBOURS]][::-1], own, *self._after(place)[:NEIGHBOURS]]

    def _rows(self, stretch: list[TournamentEntry], *, is_top: bool = False) -> list[EntryRow]:
        """Rank consecutive entries, which may begin in the middle of a tie."""
        if not stretch:
            return []
        scores = [*map(self._score_of, stretch)]
        best, tied = scores[0], scores.count(scores[0])
        better, as_good = 0, tied
        if not is_top:
            counts = self._entries.filter(Q(key__lte=best)).aggregate(
                better=Count("pk", filter=Q(**{f"{self._field}__lt": best})), as_good=Count("pk")
            )
            better, as_good = counts["better"], counts["as_good"]
        ranks = {best: better + 1}
        for position, score in enumerate(scores[tied:], start=as_good + 1):
            ranks.setdefault(score, position)
        return [
            EntryRow(
                ranks[score],
                each.player,
                *EntryScore.unpack(score),
                each.played,
                score != each.score,
            )
            for each, score in zip(stretch, scores, strict=True)
        ]
