"""What the strip beside the home table says. Working it out stores nothing, and draws no daily."""

from collections.abc import Iterable
from datetime import date
from typing import Literal, NamedTuple

from django.urls import reverse
from django.utils import timezone

from games.daily.challenge import has_attempted
from games.deals import days
from games.race.kinds import Kind
from games.race.state import RaceState
from leaderboard import dailies

MOST_UNFINISHED = 3


class UnfinishedGame(NamedTuple):
    kind: Kind
    address: str
    # None for a host who does not play.
    progress: int | None


class Today(NamedTuple):
    day: date
    daily: Literal["unplayed", "open", "tried", "won"]
    streak: int
    unfinished: list[UnfinishedGame]


def today_for(player_id: str | None, unfinished: Iterable[RaceState]) -> Today:
    """Sum up the player's day. `unfinished` is their races that are not on the table."""
    if player_id is None:
        # A stranger can be dealt a table while Redis, which has the site's clock, is away.
        return Today(days.day_of(timezone.now()), "unplayed", 0, [])
    day, won = days.today(), dailies.days_won(player_id)
    # Those in which others wait, or which rank, come before games played alone.
    races = sorted((r for r in unfinished if r.starts_at), key=lambda r: r.kind is Kind.SOLO)
    races = races[:MOST_UNFINISHED]
    games = [_describe(race, player_id) for race in races]
    today = Today(day, "unplayed", dailies.streaks_of(won, day).current, games)
    if any(race.kind is Kind.DAILY and race.choice.day == day for race in races):
        return today._replace(daily="open")
    if day in won:
        return today._replace(daily="won")
    return today._replace(daily="tried") if has_attempted(player_id, day) else today


def _describe(race: RaceState, player_id: str) -> UnfinishedGame:
    seat = race.seat_of(player_id)
    if seat and race.kind is Kind.SOLO:
        address = reverse("home", query={"game": seat.game_id})
    else:
        address = reverse("room", args=[race.code])
    return UnfinishedGame(race.kind, address, race.percent_of(seat) if seat else None)
