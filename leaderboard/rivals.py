"""Who has raced whom."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Case, Count, OuterRef, Q, When

from games.models import Game, GameQuerySet
from server.accounts.models import Player


class Record(NamedTuple):
    rival: Player
    wins: int
    losses: int
    ties: int


def friends_of(player_id: str | None) -> Iterable[str]:
    """Everyone in the player's races, the player too. A subquery, since there may be thousands."""
    return _games_beside(player_id).values_list("player", flat=True) if player_id else []


def head_to_head(player_id: str, limit: int, first: str | None = None) -> list[Record]:
    """Against the people whom the player has met most often, and above all against `first`."""
    own_place = Game.objects.filter(race=OuterRef("race"), player=player_id).values("place")[:1]
    # Without handicaps, or a host could improve their record by making a rival start late.
    meetings = _games_beside(player_id).filter(handicapped=False, place__isnull=False)
    tallies = (
        meetings.by_people()
        .exclude(player=player_id)
        .values_list("player")
        .annotate(
            met=Count("place"),
            wins=Count("place", filter=Q(place__gt=own_place)),
            losses=Count("place", filter=Q(place__lt=own_place)),
        )
        .order_by(Case(When(player=first, then=0), default=1), "-met", "player")
    )
    # With some to spare, since a few may have deleted themselves.
    likely = list(tallies[: 4 * limit])
    rivals = Player.objects.filter(is_active=True).in_bulk([rival for rival, *_ in likely])
    return [
        Record(rivals[rival], wins, losses, met - wins - losses)
        for rival, met, wins, losses in likely
        if rival in rivals
    ][:limit]


def _games_beside(player_id: str) -> GameQuerySet:
    """All the games of the player's races. Race, player and place come from indexes alone."""
    return Game.objects.filter(race__in=Game.objects.filter(player=player_id).values("race"))
