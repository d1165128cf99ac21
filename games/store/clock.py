"""The time by Redis's clock, which is the only one that races use. See lua/clock.lua."""

import asyncio

from redis.asyncio import Redis

from games.store import keys
from games.store.connections import TIMEOUT_S, client, script_source


def now() -> int:
    """Redis's wall clock. A started race has its own time, which never runs backwards."""
    seconds, microseconds = client().time()
    return seconds * 1000 + microseconds // 1000


async def send_heartbeat(async_client: Redis) -> None:
    """Tell each shard's clock that the site is serving."""
    heartbeat = async_client.register_script(script_source("heartbeat"))
    pipeline = async_client.pipeline(transaction=False)
    for shard in keys.SHARDS:
        await heartbeat([keys.clock(shard), keys.deadlines(shard)], client=pipeline)
    async with asyncio.timeout(TIMEOUT_S):
        await pipeline.execute()
