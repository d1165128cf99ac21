"""A rate limit that one process keeps for itself, where a trip to Redis would cost too much."""

import time


class TokenBucket:
    """Allows `burst` at once, and `per_s` a second after that."""

    __slots__ = ("_burst", "_filled_at", "_level", "_per_s")

    def __init__(self, burst: int, per_s: float) -> None:
        self._burst, self._per_s = burst, per_s
        self._level, self._filled_at = float(burst), time.monotonic()

    def take(self, amount: int = 1) -> bool:
        now = time.monotonic()
        self._level = min(self._burst, self._level + (now - self._filled_at) * self._per_s)
        self._filled_at = now
        if self._level < amount:
            return False
        self._level -= amount
        return True
