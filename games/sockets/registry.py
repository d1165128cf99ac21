"""One process's sockets: how many each caller has, and whose credentials to check again."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import TypeAlias

from django.conf import settings

from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from games.sockets.token_bucket import TokenBucket

# A hall of 1,000 may be behind one address, and a page's socket can outlast the page for a moment.
MOST_OF_AN_ADDRESS = 2500
MOST_OF_A_PLAYER = 20
OPENINGS_OF_AN_ADDRESS = (3000, 50)
RETRY_S = 1

Check: TypeAlias = Callable[[], Awaitable[None]]


class SocketRegistry:
    def __init__(self) -> None:
        # Rises with each request to check again, so that a socket that was opening notices it.
        self.recheck_count = 0
        self._addresses: Counter[str] = Counter()
        self._openings = lru_cache(10_000)(lambda _address: TokenBucket(*OPENINGS_OF_AN_ADDRESS))
        self._checks: defaultdict[str, set[Check]] = defaultdict(set)
        self._due: set[Check] = set()
        self._has_due = asyncio.Event()

    @contextmanager
    def of_address(self, address: str) -> Iterator[None]:
        """Count a socket against its address while it is open. Raises ProblemError."""
        is_below_limit = self._addresses[address] < MOST_OF_AN_ADDRESS
        if settings.RATE_LIMITS and not (is_below_limit and self._openings(address).take()):
            raise ProblemError(Problem.TOO_MANY_SOCKETS)
        self._addresses[address] += 1
        try:
            yield
        finally:
            self._addresses[address] -= 1
            if not self._addresses[address]:
                del self._addresses[address]

    @contextmanager
    def of_player(self, player_id: str, check: Check) -> Iterator[None]:
        """Count a socket against its player, and keep its check. Raises ProblemError."""
        if settings.RATE_LIMITS and len(self._checks[player_id]) >= MOST_OF_A_PLAYER:
            raise ProblemError(Problem.TOO_MANY_SOCKETS)
        self._checks[player_id].add(check)
        try:
            yield
        finally:
            self._due.discard(check)
            self._checks[player_id].discard(check)
            if not self._checks[player_id]:
                del self._checks[player_id]

    def handle_message(self, message: str) -> None:
        """Check the sockets of the player whom the channel of ended credentials names."""
        self.recheck_count += 1
        self.check_soon(self._checks.get(message, ()))

    def handle_subscribed(self) -> None:
        """Check everyone's, since any credential may have ended while nobody listened."""
        self.recheck_count += 1
        self.check_soon(chain.from_iterable(self._checks.values()))

    def check_soon(self, checks: Iterable[Check]) -> None:
        self._due.update(checks)
        self._has_due.set()

    async def run(self) -> None:
        """Run the checks one at a time. While the database is away, sockets stay open."""
        while await self._has_due.wait():
            self._has_due.clear()
            while self._due:
                check = self._due.pop()
                try:
                    await check()
                except OUTAGE:
                    self._due.add(check)
                    await asyncio.sleep(RETRY_S)
