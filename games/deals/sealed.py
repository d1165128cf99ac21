"""Until an hour after a day ends, its deal's number and others' cards reach only its winners.

Every race on that deal is marked with the day when its deal is chosen, however that came about.
This module says which days are still sealed, and who has earned sight of them.
"""

from collections.abc import Set
from datetime import date

from games import models
from games.deals import days
from games.freecell.rules import Variant
from games.race.seats import GameStatus
from games.race.state import RaceState
from games.store.player_races import live_races


def secret_day_of(deal: int) -> date | None:
    """The day whose daily this is, while that is sealed."""
    dailies = models.Daily.objects.filter(day__in=days.sealed(), deal=deal)
    return dailies.values_list("day", flat=True).last()


def secret_days_for(viewer_id: str | None) -> set[date]:
    """The sealed days whose daily the viewer has not won."""
    return {day for day in days.sealed() if not winners_among({viewer_id}, day)}


def is_sealed(race: RaceState) -> bool:
    return race.choice.day is not None and race.choice.day >= min(days.sealed())


def winners_among(viewer_ids: Set[str | None], day: date) -> frozenset[str]:
    """Those of the viewers who have won that day's daily."""
    players = frozenset(filter(None, viewer_ids))
    wins = models.Game.objects.filter(
        player__in=players, day=day, variant=Variant.FREECELL, status=GameStatus.WON, timed=True
    )
    archived = frozenset(wins.values_list("player", flat=True))
    return archived | {player for player in players - archived if _has_just_won(player, day)}


def _has_just_won(player_id: str, day: date) -> bool:
    """Whether the win is in Redis, since the archive is a moment behind."""
    races = live_races(player_id)
    return any(race.choice.day == day and race.has_won_the_day(player_id) for race in races)
