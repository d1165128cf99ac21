"""Spaces out the snapshots of long games, each of which carries the whole history."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache

# For each player and process. An ordinary game of a few hundred actions never waits.
ACTIONS_A_SECOND = 40_000
BURST_S = 5
# Replaying an action takes about this many times as long as sending it.
REPLAY_COST = 10


class HistoryBudget:
    """One player's budget. Their snapshots go one at a time, and wait while it is overdrawn."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._paid_off_at = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._queue:
            if (wait_s := self._paid_off_at - BURST_S - time.monotonic()) > 0:
                await asyncio.sleep(wait_s)
            yield

    def spend(self, *, sent: int, replayed: int) -> None:
        cost_s = (sent + REPLAY_COST * replayed) / ACTIONS_A_SECOND
        self._paid_off_at = max(self._paid_off_at, time.monotonic()) + cost_s


@lru_cache(10_000)
def budget_of(player_id: str | None) -> HistoryBudget:
    return HistoryBudget()
