"""Days and moments. A day is a UTC day, and a moment is milliseconds since 1970."""

from datetime import UTC, date, datetime, time, timedelta

ONE_DAY = timedelta(days=1)
# How long a day's games stay sealed after its end, so that a late starter can finish fairly.
LAST_HOUR = timedelta(hours=1)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def to_datetime(milliseconds: int) -> datetime:
    return _EPOCH + milliseconds * _MILLISECOND


def to_milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def end_of(day: date) -> datetime:
    return datetime.combine(day + ONE_DAY, time(), UTC)


def unsealed_at(day: date) -> datetime:
    return end_of(day) + LAST_HOUR
