"""The time by Redis's clock, which is the only one that races use. See lua/clock.lua."""

import asyncio
import time

from redis import RedisCluster
from redis.asyncio import Redis

from games.outages import REDIS_OUTAGE
from games.store import keys
from games.store.connections import TIMEOUT_S, client, script

# When each of a cluster's primaries last failed to tell the time.
_failed_at: dict[str, float] = {}


def now() -> int:
    """Redis's wall clock. A started race has its own time, which never runs backwards."""
    redis = client()
    return _milliseconds(*(_time_of(redis) if isinstance(redis, RedisCluster) else redis.time()))


def lead_of(code: str) -> int:
    """How far the clock of the node that holds a race is ahead of `now`, which is one node's.

    A race that starts as it is made adds this, so that its times are not off by the difference.
    """
    if not isinstance(client(), RedisCluster):
        return 0
    return _milliseconds(*map(int, script("time")([keys.race(code)]))) - now()


async def send_heartbeat(async_client: Redis) -> None:
    """Tell each shard's clock that the site is serving."""
    source, pipeline = script("heartbeat").source, async_client.pipeline(transaction=False)
    for shard in keys.SHARDS:
        pipeline.eval(source, 2, keys.clock(shard), keys.deadlines(shard))
    async with asyncio.timeout(TIMEOUT_S):
        await pipeline.execute()


def _milliseconds(seconds: int, microseconds: int) -> int:
    return seconds * 1000 + microseconds // 1000


def _time_of(cluster: RedisCluster) -> tuple[int, int]:
    """The time by the first primary that answers. One that has failed is asked last."""
    primaries = cluster.get_primaries()  # type: ignore[no-untyped-call]
    *first, last = sorted(primaries, key=lambda node: (_failed_at.get(node.name, 0), node.name))
    for node in first:
        try:
            return cluster.time(target_nodes=node)
        except REDIS_OUTAGE:
            _failed_at[node.name] = time.monotonic()
    return cluster.time(target_nodes=last)
