"""Garbage collection in short pauses, since every socket waits for each one.

Python's own schedule counts allocations less releases. While games end as fast as they begin,
that lets the young generation grow until one pause takes tens of milliseconds.
"""

import asyncio
import gc
import sys
import time
from contextlib import suppress
from typing import Any

from server.proxies import Application

EVERY_S = 0.05
# So many collections of the youngest objects come before each one that makes the survivors old.
YOUNGEST_A_ROUND = 10
WAIT_FOR_REQUESTS_S = 0.25
# Its thread and tasks hold on to a request for a moment after it has ended.
LET_GO_S = 0.005
# What a request leaves, apart from its bodies.
REQUEST_BYTES = 50_000

# A full collection takes a fifth of a second at 1,000 racers. A little waste is worth one only
# within this share of the time, and a lot is worth one at once.
FULL_SHARE = 0.002
LITTLE_BYTES, MUCH_BYTES = 500_000, 16_000_000
# For cycles of any other kind.
GROWTH_IN_BLOCKS = 1.5
COUNT_BLOCKS_EVERY_S = 5
# What a racer holds. Growth that new sockets explain is no garbage, so a crowd brings no pause.
SOCKET_BLOCKS = 1000


class Collector:
    """A request is full of cycles. One that is made old needs a full one to go."""

    def __init__(self) -> None:
        self._requests = 0
        self._no_requests = asyncio.Event()
        self._collections = 0
        self._stranded_bytes = 0
        self._affordable_at = 0.0
        self._blocks = 0
        self._counted_blocks_at = 0.0
        self._sockets = self._sockets_in_blocks = 0

    def watching(self, application: Application) -> Application:
        async def watched(scope: Any, receive: Any, send: Any) -> None:
            collections, size = self._collections, REQUEST_BYTES

            def weighed(message: dict[str, Any]) -> dict[str, Any]:
                nonlocal size
                size += len(message.get("body", b""))
                return message

            async def receive_weighed() -> dict[str, Any]:
                return weighed(await receive())

            self._requests += 1
            self._no_requests.clear()
            try:
                await application(scope, receive_weighed, lambda message: send(weighed(message)))
            finally:
                asyncio.get_running_loop().call_later(LET_GO_S, self._let_go, collections, size)

        return watched

    def counting_sockets(self, application: Application) -> Application:
        async def counted(scope: Any, receive: Any, send: Any) -> None:
            self._sockets += 1
            try:
                await application(scope, receive, send)
            finally:
                self._sockets -= 1

        return counted

    async def keep(self) -> None:
        """Start once the application has been imported, which is then never looked at again."""
        self._collect_everything()
        gc.freeze()
        gc.disable()
        try:
            while True:
                for _ in range(YOUNGEST_A_ROUND):
                    await asyncio.sleep(EVERY_S)
                    gc.collect(0)
                await self._let_requests_end()
                if self._has_stranded_enough() or self._has_grown():
                    self._collect_everything()
                else:
                    gc.collect(1)
                self._collections += 1
        finally:
            gc.enable()

    def _let_go(self, collections_before: int, size: int) -> None:
        if self._collections != collections_before:
            self._stranded_bytes += size
        self._requests -= 1
        if not self._requests:
            self._no_requests.set()

    async def _let_requests_end(self) -> None:
        if self._requests:
            with suppress(TimeoutError):
                async with asyncio.timeout(WAIT_FOR_REQUESTS_S):
                    await self._no_requests.wait()

    def _has_stranded_enough(self) -> bool:
        is_affordable = time.monotonic() >= self._affordable_at
        return self._stranded_bytes > (LITTLE_BYTES if is_affordable else MUCH_BYTES)

    def _has_grown(self) -> bool:
        if time.monotonic() - self._counted_blocks_at < COUNT_BLOCKS_EVERY_S:
            return False
        self._counted_blocks_at = time.monotonic()
        new_sockets = max(0, self._sockets - self._sockets_in_blocks)
        in_use = self._blocks + new_sockets * SOCKET_BLOCKS
        return sys.getallocatedblocks() > in_use * GROWTH_IN_BLOCKS

    def _collect_everything(self) -> None:
        began = time.monotonic()
        gc.collect()
        self._affordable_at = began + (time.monotonic() - began) / FULL_SHARE
        self._blocks, self._stranded_bytes = sys.getallocatedblocks(), 0
        self._sockets_in_blocks = self._sockets


collector = Collector()
