"""One for each process: its subscriptions to Redis, and the feeds that they serve."""

import asyncio
import contextvars
from collections.abc import Coroutine
from functools import cache

from django.conf import settings

from games.sockets.online import OnlinePlayers
from games.sockets.pacer import Pacer
from games.sockets.player_game import PlayerGameCache
from games.sockets.race_feed import RaceFeed
from games.sockets.registry import SocketRegistry
from games.sockets.subscription import Subscription
from games.store import keys
from games.store.connections import new_async_client
from games.store.move_log import MoveLog
from server.accounts.ids import new_id
from server.redis_clients import is_cluster


class Hub:
    def __init__(self) -> None:
        self._id = new_id()
        self.client = new_async_client()
        self.games = PlayerGameCache(MoveLog(self.client))
        self.online = OnlinePlayers(self.client)
        self.registry = SocketRegistry()
        self._pacer = Pacer()
        self._feeds: dict[str, RaceFeed] = {}
        self._subscriptions: dict[str, Subscription] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._subscription(keys.credentials()).add(keys.credentials(), self.registry)
        self.spawn(self.online.run())
        self.spawn(self.registry.run())
        self.spawn(self._pacer.run())

    def feed(self, code: str) -> RaceFeed:
        """A race's feed. The caller must admit a socket before it yields, and later release it."""
        if code not in self._feeds:
            feed = self._feeds[code] = RaceFeed(code, self._id, self.client, self._pacer)
            self._subscription_of_race(code).add(keys.race(code), feed)
            self.spawn(self._run_feed(code))
        return self._feeds[code]

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        # A context of its own, since the task outlives the socket that happened to start it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run_feed(self, code: str) -> None:
        await self._feeds[code].run()
        del self._feeds[code]
        self._subscription_of_race(code).remove(keys.race(code))

    def _subscription_of_race(self, code: str) -> Subscription:
        """A cluster has a subscription for each shard, so that one can move without the others."""
        if is_cluster(settings.REDIS_URL):
            return self._subscription(keys.clock(keys.shard_of(code)))
        return self._subscription(keys.credentials())

    def _subscription(self, anchor: str) -> Subscription:
        if anchor not in self._subscriptions:
            self._subscriptions[anchor] = Subscription(self.client, anchor)
            self.spawn(self._subscriptions[anchor].run())
        return self._subscriptions[anchor]


@cache
def process_hub() -> Hub:
    """This process's hub. It is made on first use, because Daphne has no start-up event."""
    return Hub()
