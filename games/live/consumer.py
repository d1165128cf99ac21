"""A race's WebSocket: one for each player's tab, program or spectator."""

import asyncio
import logging
import time

from django.http import QueryDict

from games import metrics
from games.codes import read_code
from games.freecell.refusals import IllegalMoveError
from games.live import protocol
from games.live.attempt import Attempt, Submission
from games.live.guarded import GuardedConsumer
from games.live.hub import process_hub
from games.live.outbox import Outbox
from games.live.player_game import PlayerGame
from games.live.race import Race
from games.live.reactions import Reaction, react
from games.live.room import Room
from games.live.visibility import sight_of
from games.outages import OUTAGE
from games.problems import Problem, ProblemError

logger = logging.getLogger(__name__)


class RaceConsumer(GuardedConsumer):
    room: Room
    outbox: Outbox

    def __init__(self) -> None:
        super().__init__()
        self.game: PlayerGame | None = None
        # Held for a whole action or snapshot, so that each sees the other done or not begun.
        self.turn = asyncio.Lock()

    @property
    def attempt(self) -> Attempt | None:
        return self.game.attempt if self.game else None

    async def enter(self) -> None:
        # A browser cannot leave its cookie out, and a big screen must not get its owner's cards.
        if "watch" not in QueryDict(self.scope["query_string"]):
            await self.identify()
        code = read_code(self.scope["url_route"]["kwargs"]["code"])
        if code is None:
            raise ProblemError(Problem.NO_SUCH_RACE)
        hub = process_hub()
        self.outbox, self.room = Outbox(self.player_id), hub.room(code)
        self.held.callback(self.room.release, self.outbox)
        await self.room.admit(self.outbox)
        self.held.enter_context(hub.presence.counting(self.player_id))
        await self.send_snapshot()
        self.run_beside(self.deliver_news())

    async def hear(self, text: str | None) -> None:
        message = protocol.parse(text)
        if isinstance(message, Submission):
            await self.act(message)
        elif isinstance(message, Reaction):
            await react(process_hub().client, self.room.race, self.player_id, message)
        else:
            await self.say(protocol.pong())

    async def act(self, submission: Submission) -> None:
        began = time.perf_counter()
        async with self.turn:
            await self.say(await self.answer(submission))
            if self.game and self.game.has_untold_actions:
                self.outbox.request_snapshot()
        metrics.ACK_SECONDS.observe(time.perf_counter() - began)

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
        await self.say(protocol.snapshot(race, self.outbox.viewer_id, self.attempt))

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
            await self.say(self.outbox.frames.pop(0))

    def is_behind(self) -> bool:
        """Whether the game has actions that did not come through this socket."""
        if self.game is None:
            return False
        progress = self.room.race.progress.get(self.game.game_id)
        return progress is not None and progress.seq > self.game.attempt.seq


class NoSuchRouteConsumer(GuardedConsumer):
    async def enter(self) -> None:
        raise ProblemError(Problem.NO_SUCH_ROUTE)
