"""The calendar. A day is a UTC day, on the clock that times the games."""

from datetime import UTC, date, datetime, time, timedelta

from games.archive.formats import to_datetime
from games.live import store

ONE_DAY = timedelta(days=1)
# How long a day's games stay sealed after its end, so that a late starter can finish fairly.
LAST_HOUR = timedelta(hours=1)


def now() -> datetime:
    return to_datetime(store.now())


def today() -> date:
    return now().date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + ONE_DAY, time(), UTC)


def unsealed_at(day: date) -> datetime:
    return end_of(day) + LAST_HOUR


def sealed() -> set[date]:
    """Today, and in today's first hour also yesterday."""
    return {today(), (now() - LAST_HOUR).date()}
