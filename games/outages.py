"""The failures that mean "not just now" rather than "no"."""

import redis
from django.db import InterfaceError, OperationalError
from redis.connection import DefaultParser
from redis.exceptions import (
    AskError,
    ClusterError,
    RedisClusterException,
    TryAgainError,
)


class RedisRefusingError(redis.ResponseError):
    """Redis is running, but cannot do what it is asked until its own trouble has passed."""


# redis-py has no class for these replies, so they would look like mistakes in a command. They mean
# that Redis cannot write its file, has too few replicas, is stuck in a script, or has just become
# a replica.
for _code in "MISCONF", "NOREPLICAS", "BUSY", "UNBLOCKED":
    DefaultParser.EXCEPTION_CLASSES[_code] = RedisRefusingError

REDIS_OUTAGE = (
    redis.ConnectionError,
    redis.TimeoutError,
    redis.OutOfMemoryError,
    redis.ReadOnlyError,  # A primary that has just been replaced.
    ClusterError,  # Also from a replica whose primary is down.
    RedisClusterException,  # No node can be reached, or takes the password.
    # These two mean that a shard is on its way to another node.
    AskError,
    TryAgainError,
    RedisRefusingError,
    TimeoutError,
)
SQL_OUTAGE = (OperationalError, InterfaceError)
OUTAGE = REDIS_OUTAGE + SQL_OUTAGE
