"""The queue's WebSocket. Its player waits for as long as it is open."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from games.live.protocol import close_code, error, pong
from games.matching import protocol, queue
from games.matching.usher import Waiter, process_usher
from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from server.accounts.bearer import BadTokenError
from server.accounts.sockets import identify

# A hidden tab's timers may run once a minute, but it answers a message at once.
REPEAT_S = 2


class MatchConsumer(AsyncWebsocketConsumer):
    waiter: Waiter | None = None
    courier: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Not in disconnect(), which is skipped when the server cancels the consumer.
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.courier:
                self.courier.cancel()
            if self.waiter:
                process_usher().release(self.waiter)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database's thread, where one slow query stalls everyone.
        try:
            await getattr(self, get_handler_name(message))(message)
        except OUTAGE:
            await self.dismiss(Problem.UNAVAILABLE)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        with suppress(Disconnected, OSError):
            await super().send(*args, **kwargs)

    async def connect(self) -> None:
        await self.accept()
        try:
            player_id = await identify(self.scope)
        except BadTokenError:
            await self.dismiss(Problem.BAD_TOKEN)
            return
        if player_id is None:
            await self.dismiss(Problem.NOT_SIGNED_IN)
            return
        await asyncio.to_thread(queue.discard_used_ticket, player_id)
        self.waiter = Waiter(player_id)
        process_usher().admit(self.waiter)
        self.courier = asyncio.create_task(self.deliver_news(self.waiter))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.waiter is None:
            return
        try:
            request = protocol.parse(text_data)
        except ProblemError as refusal:
            await self.send(error(refusal.problem))
            return
        if request is protocol.Request.LEAVE:
            process_usher().release(self.waiter)
        else:
            self.waiter.heard_at = time.monotonic()
            await self.send(pong())

    async def deliver_news(self, waiter: Waiter) -> None:
        told, told_at = "", 0.0
        while roll := await waiter.next_roll():
            place = roll.places[waiter.lease]
            if place.code or waiter.has_left:
                process_usher().release(waiter)
                await self.send(protocol.matched(place.code) if place.code else protocol.left())
                await self.close(1000)
                return
            frame = protocol.snapshot(roll, place)
            if (frame != told and not place.is_pending) or time.monotonic() - told_at >= REPEAT_S:
                told, told_at = frame, time.monotonic()
                await self.send(frame)
        await self.dismiss(Problem.UNAVAILABLE)

    async def dismiss(self, problem: Problem) -> None:
        if self.waiter:
            process_usher().release(self.waiter)
        await self.send(error(problem))
        await self.close(close_code(problem))
