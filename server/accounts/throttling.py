"""Allowances, counted in Redis so that all servers share them.

None goes by network address: behind a proxy, everyone has the same one.
"""

from dataclasses import dataclass
from functools import cache

import redis
from django.conf import settings


@dataclass(frozen=True)
class Allowance:
    name: str
    attempts: int
    window_s: int

    def spend(self, subject: str) -> int:
        """Count an attempt. Returns the seconds to wait, or 0 if it may go ahead."""
        if not settings.RATE_LIMITS:
            return 0
        key = self._key(subject)
        counting = _client(settings.REDIS_URL).pipeline()
        counting.incr(key)
        # Only the first attempt sets the end, so that refused ones do not prolong the wait.
        counting.expire(key, self.window_s, nx=True)
        counting.ttl(key)
        spent, _, left_s = counting.execute()
        return max(int(left_s), 1) if spent > self.attempts else 0

    def restore(self, subject: str) -> None:
        if settings.RATE_LIMITS:
            _client(settings.REDIS_URL).delete(self._key(subject))

    def _key(self, subject: str) -> str:
        return f"{settings.REDIS_PREFIX}allowance:{self.name}:{subject}"


PASSWORD_GUESSES = Allowance("password", attempts=10, window_s=5 * 60)
RESET_MAILS = Allowance("reset", attempts=3, window_s=settings.PASSWORD_RESET_TIMEOUT)


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_timeout=5, socket_connect_timeout=5)
