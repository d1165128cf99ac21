"""Decides when each of a process's feeds sends its progress.

Those frames outnumber acks four to one, and unlike acks they can be merged. So the busier a process
is, the longer each feed waits and the more it says at a time, and the acks stay quick.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import TypeAlias

logger = logging.getLogger(__name__)

TICK_S = 0.02
# A feed waits this long for each that is waiting with it, up to the most that a player overlooks.
WAIT_FOR_EACH_S = 0.004
USUAL_LONGEST_WAIT_S = 0.2
# A tick that comes this late shows that actions are queuing, and feeds then wait longer still.
BEHIND_S = 0.03
LONGEST_WAIT_S = 1

Flush: TypeAlias = Callable[[], None]


class Pacer:
    def __init__(self) -> None:
        # In the order that they came, each with the time of that and the time when it is due.
        self._waiting: dict[Flush, tuple[float, float]] = {}
        self._has_waiting = asyncio.Event()

    def enqueue(self, flush: Flush, now: float, due: float) -> None:
        """Queue a flush. One that is waiting already keeps its place, and the earlier time."""
        since, due_before = self._waiting.get(flush, (now, due))
        self._waiting[flush] = since, min(due, due_before)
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
        wait_s = min(USUAL_LONGEST_WAIT_S, (len(self._waiting) - 1) * WAIT_FOR_EACH_S)
        came_by = now - (LONGEST_WAIT_S if is_behind else wait_s)
        for flush, (since, due) in list(self._waiting.items()):
            if since > came_by:
                break
            if due <= now:
                self.withdraw(flush)
                try:
                    flush()
                except Exception:
                    logger.exception("Could not tell a feed of its progress")
