"""A race's WebSocket: one for each player's tab, program or spectator."""

import logging
import time

from channels.db import database_sync_to_async
from django.http import QueryDict

from games import metrics
from games.freecell.refusals import IllegalMoveError
from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from games.race.codes import read_code
from games.race.history import Submission
from games.race.state import RaceState
from games.race.visibility import Sight
from games.rooms.viewing import needs_admission, require_onlooker
from games.sockets import protocol
from games.sockets.audience import Outbox
from games.sockets.base_consumer import BaseConsumer
from games.sockets.history_budget import budget_of
from games.sockets.hub import process_hub
from games.sockets.player_game import PlayerGame
from games.sockets.race_feed import RaceFeed
from games.sockets.reactions import Reaction, react
from server.accounts.sockets import credential_of

logger = logging.getLogger(__name__)


class RaceConsumer(BaseConsumer):
    feed: RaceFeed
    outbox: Outbox

    def __init__(self) -> None:
        super().__init__()
        self.game: PlayerGame | None = None
        # The game's revision that the client has all of. None until it has been sent the game.
        self.sent_revision: int | None = None

    async def enter(self) -> None:
        # A browser cannot leave its cookie out, and a big screen must not get its owner's cards.
        if "watch" not in QueryDict(self.scope["query_string"]):
            await self.identify()
        code = read_code(self.scope["url_route"]["kwargs"]["code"])
        if code is None:
            raise ProblemError(Problem.NO_SUCH_RACE)
        hub = process_hub()
        self.outbox, self.feed = Outbox(self.player_id), hub.feed(code)
        self.held.callback(self.feed.release, self.outbox)
        await self.feed.admit(self.outbox)
        if needs_admission(self.feed.race, self.player_id):
            await self.require_admission()
        self.held.enter_context(hub.online.counting(self.player_id))
        await self.send_snapshot()
        self.outbox.send_at_once = self.send_at_once
        self.held.callback(setattr, self.outbox, "send_at_once", None)  # Or the two form a cycle.
        self.run_beside(self.deliver_news())

    async def require_admission(self) -> None:
        """Refuse a stranger to a private room. Even a big screen's credentials count for this."""
        credential = credential_of(self.scope)
        visitor_id = await credential.owner() if credential else None
        await database_sync_to_async(require_onlooker)(self.feed.race, visitor_id)

    async def handle_frame(self, text: str | None) -> None:
        message = protocol.parse(text)
        if isinstance(message, Submission):
            await self.act(message)
        elif isinstance(message, Reaction):
            await react(process_hub().client, self.feed.race, self.player_id, message)
        else:
            await self.send_frame(protocol.pong())

    async def act(self, submission: Submission) -> None:
        began = time.perf_counter()
        try:
            game = self.game or await self.require_game()
        except ProblemError as refusal:
            await self.send_frame(protocol.reject(refusal, submission.seq, None))
            return
        async with game.turn:
            answer = await self.answer(game, submission)
        await self.send_frame(answer)
        if self.is_behind():
            self.outbox.request_snapshot()
        metrics.ACK_SECONDS.observe(time.perf_counter() - began)

    async def answer(self, game: PlayerGame, submission: Submission) -> str:
        revision = game.revision
        try:
            is_new = await game.submit(submission)
        except (ProblemError, IllegalMoveError) as refusal:
            return protocol.reject(refusal, submission.seq, game.history)
        # The client knows its own action, but not another tab's that has come to light.
        if is_new and self.sent_revision == revision == game.revision - 1:
            self.sent_revision = game.revision
        return protocol.ack(submission.seq)

    async def require_game(self) -> PlayerGame:
        """The player's game. Redis is asked before refusing, as the start may be a moment old."""
        await self.feed.refresh()
        race = self.feed.race
        if game := self.take_up_game(race):
            return game
        is_seated = race.seat_of(self.player_id) is not None
        raise ProblemError(Problem.NOT_STARTED if is_seated else Problem.NOT_SEATED)

    def take_up_game(self, race: RaceState) -> PlayerGame | None:
        """The viewer's game, once they may see its cards. Earlier, a refusal would betray them."""
        seat = race.seat_of(self.player_id)
        if self.game is None and seat and self.sight_of(race).own_cards:
            games = process_hub().games
            self.game = games.take_up(race, seat)
            self.held.callback(games.keep_if_long, self.game)
        return self.game

    async def send_snapshot(self) -> None:
        race = self.feed.race_now()
        game = self.take_up_game(race)
        if game is None:
            self.start_over(race)
            await self.send_frame(protocol.snapshot(race, self.sight_of(race), None, b"[]"))
            return
        budget = budget_of(self.player_id)
        async with budget.turn(), game.turn:
            race, known = self.feed.race_now(), game.history.seq
            self.start_over(race)
            await game.catch_up()
            history = await game.history_as_json()
            budget.spend(sent=game.history.seq, replayed=max(0, game.history.seq - known))
            self.sent_revision = game.revision
            frame = protocol.snapshot(race, self.sight_of(race), game.history, history)
        await self.send_frame(frame)

    def sight_of(self, race: RaceState) -> Sight:
        return self.outbox.viewer.sight_of(race)

    def start_over(self, race: RaceState) -> None:
        self.outbox.start_over(self.sight_of(race).detail)

    async def deliver_news(self) -> None:
        try:
            while self.outbox.dismissal is None:
                await self.outbox.wait()
                await self.empty_outbox()
        except ProblemError as refusal:
            self.outbox.dismiss(refusal.problem)
        except OUTAGE:
            pass
        except Exception:
            logger.exception("Could not deliver the news of race %s", self.feed.code)
        await self.dismiss(self.outbox.dismissal or Problem.UNAVAILABLE)

    def send_at_once(self, frame: str) -> bool:
        if self.send_now is None or self.is_behind():
            return False
        self.send_now(frame)
        return True

    async def empty_outbox(self) -> None:
        if self.game and self.is_behind():
            # What looks like another tab's move may be this socket's own, which is not yet acked.
            async with self.game.turn:
                self.outbox.needs_snapshot |= self.is_behind()
        if self.outbox.needs_snapshot:
            await self.send_snapshot()
        while self.outbox.frames and not self.outbox.needs_snapshot:
            await self.send_frame(self.outbox.frames.pop(0))

    def is_behind(self) -> bool:
        """Whether the game has actions that did not come through this socket."""
        if self.game is None:
            return False
        progress = self.feed.race.progress.get(self.game.game_id)
        is_stale = progress is not None and progress.seq > self.game.history.seq
        return is_stale or self.sent_revision != self.game.revision


class NoSuchRouteConsumer(BaseConsumer):
    async def enter(self) -> None:
        raise ProblemError(Problem.NO_SUCH_ROUTE)
