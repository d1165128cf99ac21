"""A subscription to sharded channels on one Redis node, which mends itself when it breaks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol

import redis
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.client import PubSub

from games.outages import REDIS_OUTAGE

logger = logging.getLogger(__name__)

RETRY_S = 0.5
CHECK_EVERY_S = 1


class Listener(Protocol):
    def handle_subscribed(self) -> None:
        """Redis has confirmed the subscription. Whatever was published before is missed."""

    def handle_message(self, message: str) -> None: ...


class Subscription:
    """On a cluster, all its channels must be in the slot of `anchor`.

    That channel is never left, so Redis's ending it means that the slot has moved.
    """

    def __init__(self, client: Redis, anchor: str) -> None:
        self._client = client
        self._anchor = anchor
        self._listeners: dict[str, Listener] = {}
        self._changes: asyncio.Queue[tuple[str, bool]] = asyncio.Queue()
        self._is_broken = False

    def add(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._changes.put_nowait((channel, True))

    def remove(self, channel: str) -> None:
        del self._listeners[channel]
        self._changes.put_nowait((channel, False))

    async def run(self) -> None:
        while True:
            try:
                await self._listen()
            except* REDIS_OUTAGE:
                if not self._is_broken:
                    logger.warning("Lost the subscription to Redis; trying again")
                self._is_broken = True
            except* Exception:
                logger.exception("The subscription to Redis failed; trying again")
            await asyncio.sleep(RETRY_S)

    async def _listen(self) -> None:
        client = self._client
        node = await self._find_node(client) if isinstance(client, RedisCluster) else None
        async with client.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
            self._changes = asyncio.Queue()
            await pubsub.ssubscribe(*{self._anchor, *self._listeners})
            self._is_broken = False
            receive = pubsub.get_message if node is None else pubsub.get_sharded_message
            tasks.create_task(self._follow_changes(pubsub))
            tasks.create_task(self._deliver(partial(receive, timeout=None)))
            while isinstance(client, RedisCluster):
                # A machine that has died closes no connection, so silence proves nothing.
                await asyncio.sleep(CHECK_EVERY_S)
                if await self._find_node(client) != node:
                    raise redis.ConnectionError("The shard has another primary.")

    async def _find_node(self, cluster: RedisCluster) -> str:
        """The name of the anchor's primary. Asking it something brings the client up to date."""
        await cluster.exists(self._anchor)
        node = cluster.get_node_from_key(self._anchor)
        return node.name if node else ""

    async def _follow_changes(self, pubsub: PubSub) -> None:
        while True:
            channel, is_wanted = await self._changes.get()
            await (pubsub.ssubscribe if is_wanted else pubsub.sunsubscribe)(channel)

    async def _deliver(self, receive: Callable[[], Awaitable[dict[str, Any] | None]]) -> None:
        while True:
            if (message := await receive()) is None:
                # A cluster's client swallows a broken connection, and may answer without waiting.
                await asyncio.sleep(0.01)
                continue
            kind, channel = message["type"], message["channel"]
            if kind == "sunsubscribe" and channel == self._anchor:
                raise redis.ConnectionError("The shard has moved.")
            if listener := self._listeners.get(channel):
                if kind == "smessage":
                    listener.handle_message(message["data"])
                elif kind == "ssubscribe":
                    listener.handle_subscribed()
