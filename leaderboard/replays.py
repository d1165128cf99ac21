"""Finding races and games to watch. A `player` is an id, or part of a name."""

from datetime import date
from typing import Literal

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from games.deals import days
from games.deals.sealed import secret_days_for
from games.models import UNSEALED, Game, Race
from games.race.calendar import to_datetime
from games.race.kinds import Kind
from leaderboard.recent import listed_races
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
    """Find the games that the viewer may open."""
    games = Game.objects.by_people().listed().filter(race__finished_at__isnull=False, moves__gt=0)
    games = games.filter(
        Q(race__chase__isnull=True) | Q(race__chase__source__finished_at__isnull=False)
    )
    games = games.filter(UNSEALED).exclude(day__in=secret_days_for(viewer_id))
    if player:
        games = games.filter(player__in=Player.objects.called(player))
    if deal:
        games = games.filter(race__deal=deal)
    if variant:
        games = games.filter(variant=variant)
    if day:
        games = games.filter(ended_at__gte=days.start_of(day), ended_at__lt=days.end_of(day))
    games = games.select_related("player").defer("board", "history")
    if order == "best":
        return games.filter(FAIR, time_ms__isnull=False).order_by("time_ms", "id")
    return games.order_by("-ended_at", "id")


def played_alone(games: QuerySet[Game], among_latest: int | None = None) -> QuerySet[Game]:
    """Leave out the games of races between friends.

    `among_latest` bounds the work, which on a busy day would be to skip every sealed daily.
    """
    if among_latest:
        # A bound on the time lets the database read in order, and stop when the page is full.
        last = Game.objects.order_by("-ended_at").values("ended_at")[among_latest - 1 :][:1]
        games = games.filter(ended_at__gte=Coalesce(Subquery(last), Value(to_datetime(0))))
    return games.exclude(race__kind=Kind.FRIENDS)


def search_races(
    viewer_id: str | None,
    player: str = "",
    deal: int | None = None,
    variant: str = "",
    day: date | None = None,
) -> QuerySet[Race]:
    """Find the finished races that the viewer may open, and in which a person made a move."""
    played = Game.objects.by_people().filter(race=OuterRef("pk"), moves__gt=0)
    races = listed_races().filter(Exists(played))
    races = races.exclude(day__in=secret_days_for(viewer_id))
    if player:
        theirs = Game.objects.filter(player__in=Player.objects.called(player))
        races = races.filter(pk__in=theirs.values("race"))
    if deal:
        races = races.filter(deal=deal)
    if variant:
        races = races.filter(variant=variant)
    if day:
        races = races.filter(finished_at__gte=days.start_of(day), finished_at__lt=days.end_of(day))
    return races.only("variant", "deal", "finished_at").order_by("-finished_at", "pk")
