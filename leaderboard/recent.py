"""What has been played lately. A sealed daily is in none of these lists."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from games.deals import days
from games.models import Daily, Game, Race
from games.race.kinds import Kind
from games.race.seats import GameStatus
from leaderboard.models import DealTally
from leaderboard.standings import FAIR
from server.accounts.models import Player

SHOWN = 6
RACES_SHOWN = 3
# Fewer than this is no sign of a favourite.
POPULAR_FROM = 3

LISTED_GAMES = Game.objects.select_related("player").only(
    *("race", "variant", "deal", "cells", "delay_ms", "handicapped"),
    *("status", "place", "time_ms", "home", "progress", "timed", "flagged", "assisted"),
    *("voided", "unlisted", "has_rivals", "seat", "ended_at"),
    *("player__name", "player__username", "player__is_active", "player__is_bot"),
    *("player__emblem", "player__colour"),
)


def listed_races() -> QuerySet[Race]:
    """Return the finished races between friends that neither they nor any player keeps unlisted."""
    private = Game.objects.filter(race=OuterRef("pk"), player__in=Player.objects.unlisted())
    finished = Race.objects.filter(kind=Kind.FRIENDS, finished_at__isnull=False)
    return finished.filter(~Exists(private), unlisted=False)


def races(**filters: Any) -> QuerySet[Race]:
    """Return the latest of those, without bots."""
    bots_games = Game.objects.filter(race=OuterRef("pk"), player__is_bot=True)
    public = listed_races().filter(~Exists(bots_games), **filters).exclude(day__in=days.sealed())
    newest = public.order_by("-finished_at").only("variant", "deal", "finished_at")
    return newest[:RACES_SHOWN]


def wins() -> QuerySet[Game]:
    fair = LISTED_GAMES.filter(FAIR, status=GameStatus.WON, player__is_active=True)
    # Among the latest games only, or on a busy day this would skip over every sealed daily.
    latest = Game.objects.by_people().listed().order_by("-ended_at").values("pk")[:200]
    return fair.filter(pk__in=latest).exclude(day__in=days.sealed()).order_by("-ended_at")[:SHOWN]


def most_played() -> QuerySet[DealTally]:
    secret = Daily.objects.filter(day__in=days.sealed()).values("deal")
    popular = DealTally.objects.filter(games__gte=POPULAR_FROM).exclude(deal__in=secret)
    return popular.order_by("-games")[:SHOWN]
