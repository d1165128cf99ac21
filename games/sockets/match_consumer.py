"""The queue's WebSocket. Its player waits for as long as it is open."""

import asyncio
import time

from games.matching import queue
from games.problems import Problem, ProblemError
from games.sockets import match_protocol
from games.sockets.base_consumer import BaseConsumer
from games.sockets.match_waiters import Waiter, process_waiters
from games.sockets.protocol import pong

# A hidden tab's timers may run once a minute, but it answers a message at once.
REPEAT_S = 2


class MatchConsumer(BaseConsumer):
    waiter: Waiter | None = None

    async def enter(self) -> None:
        await self.identify()
        if self.player_id is None:
            raise ProblemError(Problem.NOT_SIGNED_IN)
        await asyncio.to_thread(queue.discard_used_ticket, self.player_id)
        self.waiter = Waiter(self.player_id)
        process_waiters().admit(self.waiter)
        self.held.callback(process_waiters().release, self.waiter)
        self.run_beside(self.deliver_news(self.waiter))

    async def handle_frame(self, text: str | None) -> None:
        assert self.waiter, "a socket that did not enter has been dismissed"
        if match_protocol.parse(text) is match_protocol.Request.LEAVE:
            process_waiters().release(self.waiter)
        else:
            self.waiter.heard_at = time.monotonic()
            await self.send_frame(pong())

    async def deliver_news(self, waiter: Waiter) -> None:
        told, told_at = "", 0.0
        while status := await waiter.next_status():
            place = status.places[waiter.lease]
            if place.code or waiter.has_left:
                process_waiters().release(waiter)
                await self.send_frame(
                    match_protocol.matched(place.code) if place.code else match_protocol.left()
                )
                await self.close(1000)
                return
            frame = match_protocol.snapshot(status, place)
            if (frame != told and not place.is_pending) or time.monotonic() - told_at >= REPEAT_S:
                told, told_at = frame, time.monotonic()
                await self.send_frame(frame)
        await self.dismiss(Problem.UNAVAILABLE)

    async def dismiss(self, problem: Problem) -> None:
        if self.waiter:
            process_waiters().release(self.waiter)
        await super().dismiss(problem)
