"""Finding games to watch."""

from datetime import date
from typing import Literal

from django.db.models import Q, QuerySet

from games.deals.sealed import secret_days_for
from games.models import Game
from games.race.calendar import ONE_DAY, end_of
from leaderboard.standings import FAIR
from server.accounts.models import Player


def search(
    viewer_id: str | None,
    order: Literal["recent", "best"] = "recent",
    player: str = "",
    deal: int | None = None,
    variant: str = "",
    day: date | None = None,
) -> QuerySet[Game]:
    """Find the games that the viewer may open. `player` is an id, or part of a name."""
    games = Game.objects.by_people().filter(race__finished_at__isnull=False, moves__gt=0)
    games = games.filter(
        Q(race__chase__isnull=True) | Q(race__chase__source__finished_at__isnull=False)
    )
    games = games.exclude(day__in=secret_days_for(viewer_id))
    if player:
        named = Player.objects.filter(Q(pk=player) | Q(name__icontains=player), is_active=True)
        games = games.filter(player__in=named)
    if deal:
        games = games.filter(race__deal=deal)
    if variant:
        games = games.filter(variant=variant)
    if day:
        end = end_of(day)
        games = games.filter(ended_at__gte=end - ONE_DAY, ended_at__lt=end)
    games = games.select_related("player").defer("board", "history")
    if order == "best":
        return games.filter(FAIR, time_ms__isnull=False).order_by("time_ms", "id")
    return games.order_by("-ended_at", "id")
