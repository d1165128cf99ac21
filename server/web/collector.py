"""Garbage collection in short pauses, since every socket waits for each one.

Python's own schedule counts allocations less releases. While games end as fast as they begin,
that lets the young generation grow until one pause takes tens of milliseconds.
"""

import asyncio
import gc
import sys
from contextlib import suppress
from typing import Any

from server.proxies import Application

EVERY_S = 0.05
WAIT_FOR_REQUESTS_S = 0.25
WEIGH_EVERY_S = 5
# A full collection takes a fifth of a second at 1,000 racers, so it waits for this much growth.
GROWTH = 1.5


class Collector:
    def __init__(self) -> None:
        self._requests = 0
        self._no_requests = asyncio.Event()

    def counting_requests(self, application: Application) -> Application:
        async def counted(scope: Any, receive: Any, send: Any) -> None:
            self._requests += 1
            self._no_requests.clear()
            try:
                await application(scope, receive, send)
            finally:
                self._requests -= 1
                if not self._requests:
                    self._no_requests.set()

        return counted

    async def keep(self) -> None:
        """Start once the application has been imported, which is then never looked at again."""
        gc.collect()
        gc.freeze()
        gc.disable()
        try:
            await asyncio.gather(self._collect_the_young(), self._collect_the_old())
        finally:
            gc.enable()

    async def _collect_the_young(self) -> None:
        while True:
            await asyncio.sleep(EVERY_S)
            # A request is full of cycles, and whatever survives this must wait for a full one.
            if self._requests:
                with suppress(TimeoutError):
                    async with asyncio.timeout(WAIT_FOR_REQUESTS_S):
                        await self._no_requests.wait()
            gc.collect(1)

    async def _collect_the_old(self) -> None:
        blocks = sys.getallocatedblocks()
        while True:
            await asyncio.sleep(WEIGH_EVERY_S)
            if sys.getallocatedblocks() > blocks * GROWTH:
                gc.collect()
                blocks = sys.getallocatedblocks()


collector = Collector()
