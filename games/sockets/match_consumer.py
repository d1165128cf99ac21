"""The queue's WebSocket. Its player waits for as long as it is open."""

import asyncio
import time

from channels.db import database_sync_to_async

from games.matching import queue
from games.matching.queue import QueuePlace, QueueStatus
from games.problems import Problem, ProblemError
from games.sockets.base_consumer import BaseConsumer
from games.sockets.match_waiters import Waiter, process_waiters
from games.sockets.messages import Left, Matched, QueueSnapshot, encode
from games.sockets.protocol import pong, read_frame
from server.accounts.models import Player

# A hidden tab's timers may run once a minute, but it answers a message at once.
REPEAT_S = 2
OFFER_AFTER_MS = 15_000


class MatchConsumer(BaseConsumer):
    waiter: Waiter | None = None

    async def enter(self) -> None:
        await self.identify()
        if self.player_id is None:
            raise ProblemError(Problem.NOT_SIGNED_IN)
        if await database_sync_to_async(Player.objects.bots().filter(pk=self.player_id).exists)():
            raise ProblemError(Problem.PEOPLE_ONLY)
        await asyncio.to_thread(queue.discard_used_ticket, self.player_id)
        self.waiter = Waiter(self.player_id)
        process_waiters().admit(self.waiter)
        self.held.callback(process_waiters().release, self.waiter)
        self.run_beside(self.deliver_news(self.waiter))

    async def handle_frame(self, text: str | None) -> None:
        assert self.waiter, "a socket that did not enter has been dismissed"
        match read_frame(text).get("type"):
            case "leave":
                process_waiters().release(self.waiter)
            case "ping":
                self.waiter.pinged_at = time.monotonic()
                await self.send_frame(pong())
            case _:
                raise ProblemError(Problem.NOT_FOR_THE_QUEUE)

    async def deliver_news(self, waiter: Waiter) -> None:
        sent, sent_at = "", 0.0
        while status := await waiter.next_status():
            place = status.places[waiter.lease]
            if place.code or waiter.has_left:
                process_waiters().release(waiter)
                await self.send_frame(encode(Matched(place.code) if place.code else Left()))
                await self.close(1000)
                return
            frame = encode(snapshot_for(status, place))
            if (frame != sent and not place.is_pending) or time.monotonic() - sent_at >= REPEAT_S:
                sent, sent_at = frame, time.monotonic()
                await self.send_frame(frame)
        await self.dismiss(Problem.UNAVAILABLE)

    async def dismiss(self, problem: Problem) -> None:
        if self.waiter:
            process_waiters().release(self.waiter)
        await super().dismiss(problem)


def snapshot_for(status: QueueStatus, place: QueuePlace) -> QueueSnapshot:
    waiting, online = max(0, status.waiting - 1), max(0, status.online - 1)
    return QueueSnapshot(waiting, online, offer=not online or place.waited_ms >= OFFER_AFTER_MS)
