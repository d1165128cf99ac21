"""Shares out one process's progress frames among its feeds.

They outnumber acks four to one, and unlike acks they can be merged. So in a busy process each feed
waits its turn and says more at a time, and the acks stay quick.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import TypeAlias

logger = logging.getLogger(__name__)

TICK_S = 0.02
# The last feed of a tick may overdraw this, and so may any that has waited too long.
FRAMES_PER_TICK = 40
# A tick that comes this late shows that actions are queuing.
BEHIND_S = 0.005
LONGEST_WAIT_S = 1

# Returns how many sockets its feed has.
Flush: TypeAlias = Callable[[], int]


class Pacer:
    def __init__(self) -> None:
        # In the order that they came, each with the time when it is due.
        self._waiting: dict[Flush, float] = {}
        self._has_waiting = asyncio.Event()

    def enqueue(self, flush: Flush, due: float) -> None:
        """Queue a flush. One that is waiting already keeps its place, and the earlier time."""
        self._waiting[flush] = min(due, self._waiting.get(flush, due))
        self._has_waiting.set()

    def withdraw(self, flush: Flush) -> None:
        self._waiting.pop(flush, None)

    async def run(self) -> None:
        while await self._has_waiting.wait():
            self._has_waiting.clear()
            expected = time.monotonic()
            while self._waiting:
                now = time.monotonic()
                self.tick(now, is_behind=now - expected > BEHIND_S)
                expected = time.monotonic() + TICK_S
                await asyncio.sleep(TICK_S)

    def tick(self, now: float, *, is_behind: bool) -> None:
        frames_left = 0 if is_behind else FRAMES_PER_TICK
        for flush, due in list(self._waiting.items()):
            if now - due >= (0 if frames_left > 0 else LONGEST_WAIT_S):
                self.withdraw(flush)
                try:
                    frames_left -= flush()
                except Exception:
                    logger.exception("Could not tell a feed of its progress")
