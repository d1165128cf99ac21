"""What every WebSocket has in common: its limits, its credentials and the way that it ends."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from games import metrics
from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from games.sockets import SEND_NOW, passes, protocol
from games.sockets.hub import process_hub
from games.sockets.token_bucket import TokenBucket
from server.accounts.bearer import BadTokenError
from server.accounts.sockets import Credential, credential_of, is_admitted
from server.accounts.throttling import rate_limit_address

# A long game, played without signal, arrives in one burst.
FRAMES_ALLOWED = (2000, 30)
FRAMES_PER_TURN = 32
# Daphne raises the first of these, and other ASGI servers the others.
_SOCKET_MAY_BE_GONE = suppress(Disconnected, OSError, RuntimeError)


class BaseConsumer(AsyncWebsocketConsumer):
    """A subclass gives `enter` and `handle_frame`. What it puts in `held` is let go at the end."""

    player_id: str | None = None
    is_dismissed = False

    async def enter(self) -> None:
        """Set the socket up once it is open. Raises ProblemError to turn it away."""
        raise NotImplementedError

    async def handle_frame(self, text: str | None) -> None:
        """Act on a frame, which is None if binary. Raises ProblemError to answer with an error."""
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, to wait on a channel layer as well.
        self.scope, self.base_send = scope, send
        self.send_now: Callable[[str], None] | None = (
            (scope.get("extensions") or {}).get(SEND_NOW, {}).get("send")
        )
        self._frames, self._frames_handled = TokenBucket(*FRAMES_ALLOWED), 0
        # Not in disconnect(), which is skipped when the server cancels the consumer.
        with ExitStack() as self.held, metrics.SOCKETS.track_inprogress(), suppress(StopConsumer):
            while True:
                await self.dispatch(await receive())

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database's thread, where one slow query stalls everyone.
        try:
            await getattr(self, get_handler_name(message))(message)
        except OUTAGE:
            await self.dismiss(Problem.UNAVAILABLE)

    async def connect(self) -> None:
        await self.accept()
        address, _ = self.scope.get("client") or ("", 0)
        try:
            self.held.enter_context(process_hub().registry.of_address(rate_limit_address(address)))
            if not await is_admitted(self.scope):
                raise ProblemError(Problem.SITE_PRIVATE)
            await self.enter()
        except BadTokenError:
            await self.dismiss(Problem.BAD_TOKEN)
        except ProblemError as refusal:
            await self.dismiss(refusal.problem)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_dismissed:
            return
        if not self._frames.take() and settings.RATE_LIMITS:
            await self.dismiss(Problem.RATE_LIMITED)
            return
        try:
            await self.handle_frame(text_data)
        except ProblemError as refusal:
            await self.send_frame(protocol.error(refusal.problem))
        self._frames_handled += 1
        if self._frames_handled % FRAMES_PER_TURN == 0:
            await asyncio.sleep(0)  # A burst that needs no storage would never yield.

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def send_frame(self, frame: str) -> None:
        # Actions that came before the socket closed still count, though nobody gets their acks.
        if self.send_now:
            self.send_now(frame)
            return
        with _SOCKET_MAY_BE_GONE:
            await self.base_send({"type": "websocket.send", "text": frame, "bytes": None})

    async def dismiss(self, problem: Problem) -> None:
        if not self.is_dismissed:
            self.is_dismissed = True
            metrics.DISMISSALS.labels(problem).inc()
            await self.send_frame(protocol.error(problem))
            with _SOCKET_MAY_BE_GONE:
                await self.close(protocol.close_code(problem))

    async def identify(self) -> None:
        """Learn who is calling, and close the socket if their credentials should ever end."""
        credential, hub = credential_of(self.scope), process_hub()
        if credential is None:
            return
        recheck_count = hub.registry.recheck_count
        self.player_id, is_checked = await passes.recognise(hub.client, credential)
        if self.player_id:
            check = partial(self._check, credential)
            self.held.enter_context(hub.registry.of_player(self.player_id, check))
            if not is_checked:
                hub.registry.check_soon([check])
            elif hub.registry.recheck_count != recheck_count:
                await check()

    def run_beside(self, work: Coroutine[None, None, None]) -> None:
        self.held.callback(asyncio.create_task(work).cancel)

    async def _check(self, credential: Credential) -> None:
        try:
            if await credential.owner() != self.player_id:
                await self.dismiss(Problem.CREDENTIALS_CHANGED)
        except BadTokenError:
            await self.dismiss(Problem.BAD_TOKEN)
