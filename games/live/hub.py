"""One for each process: a single subscription to Redis, which feeds all its rooms."""

import asyncio
import contextvars
import logging
from collections.abc import Coroutine
from functools import cache

from redis.asyncio.client import PubSub

from games.live import keys
from games.live.census import Census
from games.live.connections import new_async_client
from games.live.movelog import MoveLog
from games.live.pacer import Pacer
from games.live.player_game import PlayerGames
from games.live.presence import Presence
from games.live.room import RETRY_S, Room
from games.outages import REDIS_OUTAGE
from server.accounts.ids import new_id

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self._id = new_id()
        self.client = new_async_client()
        self.games = PlayerGames(MoveLog(self.client))
        self.presence = Presence(self.client)
        self.census = Census()
        self._pacer = Pacer()
        self._rooms: dict[str, Room] = {}
        self._subscription_changes: asyncio.Queue[tuple[str, str]] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self.spawn(self._stay_subscribed())
        self.spawn(self.presence.keep())
        self.spawn(self.census.keep())
        self.spawn(self._pacer.keep())

    def room(self, code: str) -> Room:
        """The caller must admit a socket to it without first yielding, and later release it."""
        channel = keys.race(code)
        if channel not in self._rooms:
            self._rooms[channel] = Room(code, self._id, self.client, self._pacer)
            self._subscription_changes.put_nowait(("subscribe", channel))
            self.spawn(self._keep_room(channel))
        return self._rooms[channel]

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        # A context of its own, since the task outlives the socket that happened to start it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _keep_room(self, channel: str) -> None:
        await self._rooms[channel].keep()
        del self._rooms[channel]
        self._subscription_changes.put_nowait(("unsubscribe", channel))

    async def _stay_subscribed(self) -> None:
        is_in_outage = False
        while True:
            try:
                async with self.client.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                    await pubsub.connect()  # type: ignore[no-untyped-call]
                    is_in_outage = False
                    tasks.create_task(self._follow_rooms(pubsub))
                    tasks.create_task(self._deliver(pubsub))
            except* REDIS_OUTAGE:
                if not is_in_outage:
                    logger.warning("Lost the subscription to Redis; trying again")
                is_in_outage = True
            except* Exception:
                logger.exception("The subscription to Redis failed; trying again")
            await asyncio.sleep(RETRY_S)

    async def _follow_rooms(self, pubsub: PubSub) -> None:
        self._subscription_changes = asyncio.Queue()
        await pubsub.subscribe(keys.credentials(), *self._rooms)
        while True:
            change, channel = await self._subscription_changes.get()
            if change == "subscribe":
                await pubsub.subscribe(channel)
            else:
                await pubsub.unsubscribe(channel)

    async def _deliver(self, pubsub: PubSub) -> None:
        while True:
            message = await pubsub.get_message(timeout=None)
            if message and (room := self._rooms.get(message["channel"])):
                if message["type"] == "message":
                    room.hear(message["data"])
                elif message["type"] == "subscribe":
                    room.hear_subscribed()
            elif message and message["channel"] == keys.credentials():
                # On subscribing, anyone's may have ended while nobody listened.
                self.census.doubt(message["data"] if message["type"] == "message" else None)


@cache
def process_hub() -> Hub:
    """Made on first use, because Daphne has no start-up event to make it in."""
    return Hub()
