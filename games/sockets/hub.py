"""One for each process: a single subscription to Redis, which feeds all its feeds."""

import asyncio
import contextvars
import logging
from collections.abc import Coroutine
from functools import cache

from redis.asyncio.client import PubSub

from games.outages import REDIS_OUTAGE
from games.sockets.online import OnlinePlayers
from games.sockets.pacer import Pacer
from games.sockets.player_game import PlayerGameCache
from games.sockets.race_feed import RETRY_S, RaceFeed
from games.sockets.registry import SocketRegistry
from games.store import keys
from games.store.connections import new_async_client
from games.store.move_log import MoveLog
from server.accounts.ids import new_id

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self._id = new_id()
        self.client = new_async_client()
        self.games = PlayerGameCache(MoveLog(self.client))
        self.online = OnlinePlayers(self.client)
        self.registry = SocketRegistry()
        self._pacer = Pacer()
        self._feeds: dict[str, RaceFeed] = {}
        self._subscription_changes: asyncio.Queue[tuple[str, str]] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self.spawn(self._stay_subscribed())
        self.spawn(self.online.run())
        self.spawn(self.registry.run())
        self.spawn(self._pacer.run())

    def feed(self, code: str) -> RaceFeed:
        """A race's feed. The caller must admit a socket before it yields, and later release it."""
        channel = keys.race(code)
        if channel not in self._feeds:
            self._feeds[channel] = RaceFeed(code, self._id, self.client, self._pacer)
            self._subscription_changes.put_nowait(("subscribe", channel))
            self.spawn(self._run_feed(channel))
        return self._feeds[channel]

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        # A context of its own, since the task outlives the socket that happened to start it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run_feed(self, channel: str) -> None:
        await self._feeds[channel].run()
        del self._feeds[channel]
        self._subscription_changes.put_nowait(("unsubscribe", channel))

    async def _stay_subscribed(self) -> None:
        is_in_outage = False
        while True:
            try:
                async with self.client.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                    await pubsub.connect()  # type: ignore[no-untyped-call]
                    is_in_outage = False
                    tasks.create_task(self._follow_feeds(pubsub))
                    tasks.create_task(self._deliver(pubsub))
            except* REDIS_OUTAGE:
                if not is_in_outage:
                    logger.warning("Lost the subscription to Redis; trying again")
                is_in_outage = True
            except* Exception:
                logger.exception("The subscription to Redis failed; trying again")
            await asyncio.sleep(RETRY_S)

    async def _follow_feeds(self, pubsub: PubSub) -> None:
        self._subscription_changes = asyncio.Queue()
        await pubsub.subscribe(keys.credentials(), *self._feeds)
        while True:
            change, channel = await self._subscription_changes.get()
            if change == "subscribe":
                await pubsub.subscribe(channel)
            else:
                await pubsub.unsubscribe(channel)

    async def _deliver(self, pubsub: PubSub) -> None:
        while True:
            message = await pubsub.get_message(timeout=None)
            if message and (feed := self._feeds.get(message["channel"])):
                if message["type"] == "message":
                    feed.handle_message(message["data"])
                elif message["type"] == "subscribe":
                    feed.handle_subscribed()
            elif message and message["channel"] == keys.credentials():
                # On subscribing, anyone's may have ended while nobody listened.
                self.registry.recheck_credentials(
                    message["data"] if message["type"] == "message" else None
                )


@cache
def process_hub() -> Hub:
    """This process's hub. It is made on first use, because Daphne has no start-up event."""
    return Hub()
