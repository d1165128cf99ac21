"""Who has a socket open, on any process: each tells Redis its own players every few seconds."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis.asyncio import Redis

from games.outages import REDIS_OUTAGE
from games.store import keys
from games.store.race_store import PRESENCE_MS

HEARTBEAT_S = 3


class OnlinePlayers:
    def __init__(self, client: Redis) -> None:
        self._client = client
        self._sockets: Counter[str | None] = Counter()
        self._told: set[str] = set()

    @contextmanager
    def counting(self, player_id: str | None) -> Iterator[None]:
        self._sockets[player_id] += 1
        try:
            yield
        finally:
            self._sockets[player_id] -= 1

    async def run(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_S)
            with suppress(*REDIS_OUTAGE):
                await self.beat()

    async def beat(self) -> None:
        self._sockets = +self._sockets
        here = set(filter(None, self._sockets))
        if not here and not self._told:
            return
        seconds, _ = await self._client.time()
        pipeline = self._client.pipeline(transaction=False)
        pipeline.zremrangebyscore(keys.online(), 0, seconds * 1000)
        # Whoever is still on another process is put back by its next beat.
        if gone := self._told - here:
            pipeline.zrem(keys.online(), *gone)
        if here:
            pipeline.zadd(keys.online(), dict.fromkeys(here, seconds * 1000 + PRESENCE_MS))
        pipeline.pexpire(keys.online(), PRESENCE_MS)
        await pipeline.execute()
        self._told = here
