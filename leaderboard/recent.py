"""What has been played lately."""

from typing import Any

from django.db.models import Prefetch, QuerySet

from games.live.race import GameStatus, Kind
from games.models import Game, Race

SHOWN = 10


def races(**filters: Any) -> QuerySet[Race]:
    """Finished races between friends, each with its games in order of place."""
    games = _games().order_by("place", "seat")
    finished = Race.objects.filter(kind=Kind.FRIENDS, finished_at__isnull=False, **filters)
    return finished.prefetch_related(Prefetch("games", games)).order_by("-finished_at")[:SHOWN]


def wins() -> QuerySet[Game]:
    return _games().filter(status=GameStatus.WON).order_by("-ended_at")[:SHOWN]


def _games() -> QuerySet[Game]:
    return Game.objects.select_related("player").defer("board", "history")
