"""When a player has played, for the calendar on their profile."""

from bisect import bisect_right
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Case, Count, DateField, QuerySet, TextField, Value, When
from django.db.models.functions import Cast, Substr

from games.deals import days
from games.models import Game
from games.race.calendar import ONE_DAY

WEEKS = 53


class DayOfPlay(NamedTuple):
    day: date
    games: int


def days_of_play(games: QuerySet[Game], today: date) -> list[DayOfPlay]:
    """Count a player's games begun on each day of the last year, from a Monday until today."""
    first = today - timedelta(weeks=WEEKS - 1, days=today.weekday())
    year = [first + offset * ONE_DAY for offset in range((today - first).days + 1)]
    turns = [days.start_of(first), *map(days.end_of, year)]
    games = games.filter(started_at__gte=turns[0], started_at__lt=turns[-1])
    # SQL counts by UTC date, cut at each of the few times of day at which a day has turned. It
    # compares text, because SQLite would call back into Python to convert each game's time.
    cuts = sorted({turn.time() for turn in turns}, reverse=True)
    time_of_day = Substr(Cast("started_at", TextField()), len("YYYY-MM-DD ") + 1, len("HH:MM:SS"))
    latest_cut = Case(
        *(When(time_of_day__gte=str(cut), then=Value(str(cut))) for cut in cuts),
        default=Value("00:00:00"),
    )
    parts = games.alias(time_of_day=time_of_day).values_list(
        Cast("started_at", DateField()), latest_cut
    )
    counts = [0] * len(year)
    for utc_date, cut, count in parts.annotate(Count("pk")):
        counts[bisect_right(turns, datetime.fromisoformat(f"{utc_date}T{cut}Z")) - 1] += count
    return [*map(DayOfPlay, year, counts)]
