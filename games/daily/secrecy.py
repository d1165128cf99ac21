"""While a day lasts, its deal's number and others' cards reach only those who have won it.

Every race on that deal is marked with the day, however it came about, and visibility.py keeps a
marked race shut until `unseal` has said to whom it is open.
"""

from collections.abc import Set
from dataclasses import replace
from datetime import date

from games import models
from games.daily import days
from games.freecell.rules import Variant
from games.live import store
from games.live.race import Race
from games.live.seats import GameStatus


def secret_day_of(deal: int) -> date | None:
    """Today, if this is today's deal."""
    today = days.today()
    return today if models.Daily.objects.filter(day=today, deal=deal).exists() else None


def unseal(race: Race, viewer_ids: Set[str | None]) -> Race:
    if race.day is None:
        return race
    if not is_sealed(race):
        return replace(race, day_is_over=True)
    return replace(race, day_winners=winners_among(viewer_ids, race.day))


def is_sealed(race: Race) -> bool:
    return race.day is not None and date.fromisoformat(race.day) >= days.today()


def winners_among(viewer_ids: Set[str | None], day: str) -> frozenset[str]:
    players = frozenset(filter(None, viewer_ids))
    wins = models.Game.objects.filter(
        player__in=players, day=day, variant=Variant.FREECELL, status=GameStatus.WON
    )
    archived = frozenset(wins.values_list("player", flat=True))
    return archived | {player for player in players - archived if _has_just_won(player, day)}


def _has_just_won(player_id: str, day: str) -> bool:
    """The archive is a moment behind."""
    races = filter(None, map(store.load, store.codes_of_player(player_id)))
    return any(race.day == day and race.has_won_the_day(player_id) for race in races)
