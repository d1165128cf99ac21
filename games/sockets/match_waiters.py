"""A process's sockets in the quick match queue, whose leases are all renewed in one trip."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import cache

from channels.db import database_sync_to_async

from games.matching import queue
from games.matching.matchmaking import match_waiting
from games.matching.queue import Lease, QueueStatus
from games.outages import OUTAGE
from games.sockets.hub import Hub, process_hub
from server.accounts.ids import new_id

logger = logging.getLogger(__name__)

ROUND_S = 0.5
# However many come and go, rounds are no closer than this.
REST_S = 0.02
SILENCE_S = 6


class Waiter:
    """One socket's wish to be matched."""

    def __init__(self, player_id: str) -> None:
        self.lease = Lease(player_id, new_id())
        self.is_leaving = False
        self.has_left = False
        # None until a ping, since a program that only reads is there as long as its socket is.
        self.pinged_at: float | None = None
        self._status: QueueStatus | None = None
        self._has_news = asyncio.Event()

    @property
    def stays(self) -> bool:
        """Whether it still waits. A sleeping phone keeps its socket open, but falls silent."""
        is_silent = self.pinged_at is not None and time.monotonic() - self.pinged_at > SILENCE_S
        return not (self.is_leaving or is_silent)

    def set_status(self, status: QueueStatus | None) -> None:
        self._status = status
        self._has_news.set()

    async def next_status(self) -> QueueStatus | None:
        """Wait for the queue's next status, which is None if Redis could not be asked."""
        await self._has_news.wait()
        self._has_news.clear()
        return self._status


class MatchWaiters:
    def __init__(self, hub: Hub) -> None:
        self._client = hub.client
        self._waiters: set[Waiter] = set()
        self._wake = asyncio.Event()
        self._may_match = asyncio.Event()
        hub.spawn(self._run_renewing())
        hub.spawn(self._run_matching())

    def admit(self, waiter: Waiter) -> None:
        self._waiters.add(waiter)
        self._wake.set()

    def release(self, waiter: Waiter) -> None:
        """Take a socket out at the next renewal, so that none under way can undo it."""
        waiter.is_leaving = True
        self._wake.set()

    async def _run_renewing(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(ROUND_S if self._waiters else None):
                    await self._wake.wait()
            self._wake.clear()
            if self._waiters:
                await self._renew(list(self._waiters))
            await asyncio.sleep(REST_S)

    async def _renew(self, waiters: list[Waiter]) -> None:
        leaving = {waiter for waiter in waiters if waiter.is_leaving}
        status = None
        try:
            status = await queue.renew(self._client, {w.lease: w.stays for w in waiters})
        except OUTAGE:
            pass
        except Exception:
            logger.exception("Could not renew the queue's leases")
        for waiter in waiters:
            # It is too late to leave once a race is being made.
            if waiter in leaving and not (status and status.places[waiter.lease].is_pending):
                waiter.has_left = True
                self._waiters.remove(waiter)
            waiter.set_status(status)
        if status and (status.waiting > 1 or status.has_unstarted_race):
            self._may_match.set()

    async def _run_matching(self) -> None:
        # Not in the database's thread, where a slow write would hold up every new socket.
        match = database_sync_to_async(match_waiting, thread_sensitive=False)
        while True:
            await self._may_match.wait()
            self._may_match.clear()
            try:
                await match()
            except OUTAGE as error:
                logger.warning("Storage is unavailable; matching again shortly: %s", error)
            except Exception:
                logger.exception("Could not match those who are waiting")
            await asyncio.sleep(ROUND_S)


@cache
def process_waiters() -> MatchWaiters:
    return MatchWaiters(process_hub())
