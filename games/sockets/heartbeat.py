"""Each web process tells the races' clock that it is serving. A long silence is an outage."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from games.outages import REDIS_OUTAGE
from games.store import clock
from games.store.connections import new_async_client

# When the wall clock is set back, races lose the time since a move or a heartbeat last read it.
INTERVAL_S = 2


class WithHeartbeat:
    """An ASGI application that sends heartbeats from its first request on.

    Daphne has no start-up event, and a health check comes as soon as a process listens.
    """

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._task: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(_send_heartbeats(), context=contextvars.Context())
        await self._application(scope, receive, send)


async def _send_heartbeats() -> None:
    client = new_async_client()
    while True:
        with suppress(*REDIS_OUTAGE):
            await clock.send_heartbeat(client)
        await asyncio.sleep(INTERVAL_S)
