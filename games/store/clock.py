"""The time by Redis's clock, which is the only one that races use. See lua/clock.lua."""

import asyncio

from redis import RedisCluster
from redis.asyncio import Redis

from games.store import keys
from games.store.connections import TIMEOUT_S, client, script


def now() -> int:
    """Redis's wall clock. A started race has its own time, which never runs backwards."""
    return _milliseconds(*client().time())


def lead_of(code: str) -> int:
    """How far the clock of the node that holds a race is ahead of `now`, which is one node's.

    A race that starts as it is made adds this, so that its times are not off by the difference.
    """
    cluster = client()
    if not isinstance(cluster, RedisCluster):
        return 0
    node = cluster.get_node_from_key(keys.race(code))
    if node == cluster.get_default_node():
        return 0
    return _milliseconds(*cluster.time(target_nodes=node)) - now()


async def send_heartbeat(async_client: Redis) -> None:
    """Tell each shard's clock that the site is serving."""
    source, pipeline = script("heartbeat").source, async_client.pipeline(transaction=False)
    for shard in keys.SHARDS:
        pipeline.eval(source, 2, keys.clock(shard), keys.deadlines(shard))
    async with asyncio.timeout(TIMEOUT_S):
        await pipeline.execute()


def _milliseconds(seconds: int, microseconds: int) -> int:
    return seconds * 1000 + microseconds // 1000
