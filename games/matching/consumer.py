"""The queue's WebSocket. Its player waits for as long as it is open."""

import asyncio
import time

from games.live.guarded import GuardedConsumer
from games.live.protocol import pong
from games.matching import protocol, queue
from games.matching.usher import Waiter, process_usher
from games.problems import Problem, ProblemError

# A hidden tab's timers may run once a minute, but it answers a message at once.
REPEAT_S = 2


class MatchConsumer(GuardedConsumer):
    waiter: Waiter | None = None

    async def enter(self) -> None:
        await self.identify()
        if self.player_id is None:
            raise ProblemError(Problem.NOT_SIGNED_IN)
        await asyncio.to_thread(queue.discard_used_ticket, self.player_id)
        self.waiter = Waiter(self.player_id)
        process_usher().admit(self.waiter)
        self.held.callback(process_usher().release, self.waiter)
        self.run_beside(self.deliver_news(self.waiter))

    async def hear(self, text: str | None) -> None:
        assert self.waiter, "a socket that did not enter has been dismissed"
        if protocol.parse(text) is protocol.Request.LEAVE:
            process_usher().release(self.waiter)
        else:
            self.waiter.heard_at = time.monotonic()
            await self.say(pong())

    async def deliver_news(self, waiter: Waiter) -> None:
        told, told_at = "", 0.0
        while roll := await waiter.next_roll():
            place = roll.places[waiter.lease]
            if place.code or waiter.has_left:
                process_usher().release(waiter)
                await self.say(protocol.matched(place.code) if place.code else protocol.left())
                await self.close(1000)
                return
            frame = protocol.snapshot(roll, place)
            if (frame != told and not place.is_pending) or time.monotonic() - told_at >= REPEAT_S:
                told, told_at = frame, time.monotonic()
                await self.say(frame)
        await self.dismiss(Problem.UNAVAILABLE)

    async def dismiss(self, problem: Problem) -> None:
        if self.waiter:
            process_usher().release(self.waiter)
        await super().dismiss(problem)
