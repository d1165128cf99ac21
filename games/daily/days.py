"""The calendar. A day is a UTC day, on the clock that times the games."""

from datetime import UTC, date, datetime, time, timedelta

from games.archive.formats import to_datetime
from games.live import store

ONE_DAY = timedelta(days=1)


def now() -> datetime:
    return to_datetime(store.now())


def today() -> date:
    return now().date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + ONE_DAY, time(), UTC)
