"""Who has raced whom."""

from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from games.live.race import Kind
from games.models import Game
from server.accounts.models import Player

# Well under SQLite's limit on a query's parameters.
MAX_FRIENDS = 5000


class Record(NamedTuple):
    rival: Player
    wins: int
    losses: int
    ties: int


def friends_of(player_id: str | None) -> set[str]:
    """Including the player."""
    if player_id is None:
        return set()
    others = _opposing_games(player_id).values_list("player", flat=True).distinct()
    return {player_id, *others[:MAX_FRIENDS]}


def head_to_head(player_id: str, limit: int, first: str | None = None) -> list[Record]:
    """Against those whom the player has met most often, and above all against `first`."""
    met = _opposing_games(player_id).filter(place__isnull=False).values_list("player")
    records = met.annotate(
        wins=Count("pk", filter=Q(place__gt=F("own_place"))),
        losses=Count("pk", filter=Q(place__lt=F("own_place"))),
        ties=Count("pk", filter=Q(place=F("own_place"))),
    )
    chosen = sorted(records, key=lambda row: (row[0] != first, -sum(row[1:]), row[0]))[:limit]
    rivals = Player.objects.in_bulk([row[0] for row in chosen])
    return [Record(rivals[rival_id], *counts) for rival_id, *counts in chosen]


def _opposing_games(player_id: str) -> QuerySet[Game]:
    """Others' games in the player's races, each with the player's `own_place`."""
    met = Game.objects.filter(race__kind=Kind.FRIENDS, race__games__player=player_id)
    others = met.alias(own_place=F("race__games__place")).exclude(player=player_id)
    return others.filter(player__is_active=True)
