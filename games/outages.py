"""The failures that mean "not just now" rather than "no"."""

import redis
from django.db import InterfaceError, OperationalError

REDIS_OUTAGE = (
    redis.ConnectionError,
    redis.TimeoutError,
    redis.OutOfMemoryError,
    redis.ReadOnlyError,  # A primary that has just been replaced.
    TimeoutError,
)
SQL_OUTAGE = (OperationalError, InterfaceError)
OUTAGE = REDIS_OUTAGE + SQL_OUTAGE
