"""Which day it is, by the clock that times the games."""

from datetime import date, datetime

from games.race.calendar import LAST_HOUR, to_datetime
from games.store import clock


def now() -> datetime:
    return to_datetime(clock.now())


def today() -> date:
    return now().date()


def sealed() -> set[date]:
    """The days whose daily is sealed: today, and in today's first hour also yesterday."""
    return {today(), (now() - LAST_HOUR).date()}
