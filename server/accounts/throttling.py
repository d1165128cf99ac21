"""Rate limits, counted in Redis so that all servers share them. docs/limits.md lists them."""

from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address

import redis
from django.conf import settings
from django.http import HttpRequest

from server import redis_clients


class LimitReachedError(Exception):
    def __init__(self, wait_s: int) -> None:
        super().__init__(f"Wait {wait_s} s")
        self.wait_s = wait_s


@dataclass(frozen=True)
class RateLimit:
    name: str
    attempts: int
    window_s: int

    def spend(self, subject: str, attempts: int = 1) -> int:
        """Count an attempt. Returns the seconds to wait, or 0 if it may go ahead."""
        if not settings.RATE_LIMITS:
            return 0
        key = self._key(subject)
        counting = _client(settings.REDIS_URL).pipeline(transaction=False)
        counting.incrby(key, attempts)
        # Only the first attempt sets the end, so that refused ones do not prolong the wait.
        counting.expire(key, self.window_s, nx=True)
        counting.ttl(key)
        spent, _, left_s = counting.execute()
        return max(int(left_s), 1) if spent > self.attempts else 0

    def require(self, subject: str, attempts: int = 1) -> None:
        """Count an attempt, and raise LimitReachedError if it may not go ahead."""
        if wait_s := self.spend(subject, attempts):
            raise LimitReachedError(wait_s)

    def require_one_left(self, subject: str) -> None:
        """Raise LimitReachedError if no attempt is left, but count none."""
        if settings.RATE_LIMITS:
            key = self._key(subject)
            reading = _client(settings.REDIS_URL).pipeline(transaction=False)
            reading.get(key)
            reading.ttl(key)
            spent, left_s = reading.execute()
            if int(spent or 0) >= self.attempts:
                raise LimitReachedError(max(int(left_s), 1))

    def restore(self, subject: str) -> None:
        """Forget the subject's attempts."""
        if settings.RATE_LIMITS:
            _client(settings.REDIS_URL).delete(self._key(subject))

    def _key(self, subject: str) -> str:
        return f"{settings.REDIS_PREFIX}allowance:{self.name}:{subject}"


# By name
PASSWORD_GUESSES = RateLimit("password", attempts=10, window_s=5 * 60)
RESET_MAILS = RateLimit("reset", attempts=3, window_s=settings.PASSWORD_RESET_TIMEOUT)
# By address, which a whole school or hall may share
PASSWORD_CHECKS = RateLimit("password-checks", attempts=300, window_s=10 * 60)
DOOR_GUESSES = RateLimit("door", attempts=50, window_s=10 * 60)
NEW_GUESTS = RateLimit("guests", attempts=2500, window_s=10 * 60)


def caller_of(request: HttpRequest) -> str:
    """Return whom to count a request against: its player's id, or else its address."""
    return request.user.pk or address_of(request)


def address_of(request: HttpRequest) -> str:
    return rate_limit_address(request.META.get("REMOTE_ADDR", ""))


def rate_limit_address(text: str) -> str:
    """Return the address to count against: an IPv4 address itself, or an IPv6 address's /64.

    One IPv6 subscriber has a whole /64 to choose from.
    """
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return text


@cache
def _client(url: str) -> redis.Redis:
    return redis_clients.connect(url)
