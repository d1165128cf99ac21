"""A race's WebSocket: one for each player's tab, program or spectator."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict

from games.codes import read_code
from games.freecell.refusals import IllegalMoveError
from games.live import protocol
from games.live.attempt import Attempt, Submission
from games.live.hub import process_hub
from games.live.outbox import Outbox
from games.live.player_game import PlayerGame
from games.live.race import Race
from games.live.reactions import Reaction, react
from games.live.room import Room
from games.live.visibility import sight_of
from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from server.accounts.bearer import BadTokenError
from server.accounts.sockets import identify

logger = logging.getLogger(__name__)


class RaceConsumer(AsyncWebsocketConsumer):
    room: Room
    outbox: Outbox

    def __init__(self) -> None:
        super().__init__()
        self.game: PlayerGame | None = None
        # Held for a whole action or snapshot, so that each sees the other done or not begun.
        self.turn = asyncio.Lock()
        self.courier: asyncio.Task[None] | None = None
        self.is_dismissed = False

    @property
    def attempt(self) -> Attempt | None:
        return self.game.attempt if self.game else None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Not in disconnect(), which is skipped when the server cancels the consumer.
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.courier:
                self.courier.cancel()
            if hasattr(self, "room"):
                self.room.release(self.outbox)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database's thread, where one slow query stalls everyone.
        try:
            await getattr(self, get_handler_name(message))(message)
        except OUTAGE:
            await self.dismiss(Problem.UNAVAILABLE)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # Actions that came before the line closed still count, though nobody hears their acks.
        # Daphne raises the first of these, and other ASGI servers the second.
        with suppress(Disconnected, OSError):
            await super().send(*args, **kwargs)

    async def connect(self) -> None:
        await self.accept()
        try:
            await self.enter_room()
        except BadTokenError:
            await self.dismiss(Problem.BAD_TOKEN)
        except ProblemError as refusal:
            await self.dismiss(refusal.problem)
        else:
            await self.send_snapshot()
            self.courier = asyncio.create_task(self.deliver_news())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_dismissed:
            return
        try:
            message = protocol.parse(text_data)
            if isinstance(message, Reaction):
                await react(process_hub().client, self.room.race, self.outbox.viewer_id, message)
                return
        except ProblemError as refusal:
            await self.send(protocol.error(refusal.problem))
            return
        if isinstance(message, protocol.Ping):
            await self.send(protocol.pong())
            return
        async with self.turn:
            await self.send(await self.answer(message))
            if self.game and self.game.has_untold_actions:
                self.outbox.request_snapshot()

    async def enter_room(self) -> None:
        # A browser cannot leave its cookie out, and a big screen must not get its owner's cards.
        only_watches = "watch" in QueryDict(self.scope["query_string"])
        self.outbox = Outbox(None if only_watches else await identify(self.scope))
        code = read_code(self.scope["url_route"]["kwargs"]["code"])
        if code is None:
            raise ProblemError(Problem.NO_SUCH_RACE)
        self.room = process_hub().room(code)
        await self.room.admit(self.outbox)

    async def answer(self, submission: Submission) -> str:
        try:
            game = self.game or await self.require_game()
            await game.submit(submission)
        except (ProblemError, IllegalMoveError) as refusal:
            return protocol.reject(refusal, submission.seq, self.attempt)
        return protocol.ack(submission.seq)

    async def require_game(self) -> PlayerGame:
        """The start may be only a moment old, so ask Redis before refusing."""
        await self.room.refresh()
        race = self.room.race
        if game := self.take_up_game(race):
            await game.catch_up()
            return game
        is_seated = race.seat_of(self.outbox.viewer_id) is not None
        raise ProblemError(Problem.NOT_STARTED if is_seated else Problem.NOT_SEATED)

    def take_up_game(self, race: Race) -> PlayerGame | None:
        """Not before the viewer may see the cards: even a refusal's reason would betray them."""
        seat = race.seat_of(self.outbox.viewer_id)
        if self.game is None and seat and sight_of(race, seat.player_id).own_cards:
            self.game = PlayerGame(process_hub().move_log, race, seat)
        return self.game

    async def send_snapshot(self) -> None:
        race = self.room.race_now()
        self.outbox.start_over(sees_all_cards=sight_of(race, self.outbox.viewer_id).all_cards)
        if game := self.take_up_game(race):
            await game.catch_up()
            game.has_untold_actions = False
        await self.send(protocol.snapshot(race, self.outbox.viewer_id, self.attempt))

    async def deliver_news(self) -> None:
        try:
            while self.outbox.dismissal is None:
                await self.outbox.wait()
                await self.empty_outbox()
        except OUTAGE:
            pass
        except Exception:
            logger.exception("Could not deliver the news of race %s", self.room.code)
        await self.dismiss(self.outbox.dismissal or Problem.UNAVAILABLE)

    async def empty_outbox(self) -> None:
        if self.outbox.needs_snapshot or self.is_behind():
            async with self.turn:
                # What looked like another tab's move may have been this socket's own.
                if self.outbox.needs_snapshot or self.is_behind():
                    await self.send_snapshot()
        while self.outbox.frames and not self.outbox.needs_snapshot:
            await self.send(self.outbox.frames.pop(0))

    def is_behind(self) -> bool:
        """Whether the game has actions that did not come through this socket."""
        if self.game is None:
            return False
        progress = self.room.race.progress.get(self.game.game_id)
        return progress is not None and progress.seq > self.game.attempt.seq

    async def dismiss(self, problem: Problem) -> None:
        if not self.is_dismissed:
            self.is_dismissed = True
            await self.send(protocol.error(problem))
            await self.close(protocol.close_code(problem))


class NoSuchRouteConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.accept()
        await self.send(protocol.error(Problem.NO_SUCH_ROUTE))
        await self.close(protocol.close_code(Problem.NO_SUCH_ROUTE))
