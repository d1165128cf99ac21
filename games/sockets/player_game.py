"""One process's copy of a game, which all the sockets of its player share."""

import asyncio
import logging
import time
from collections import deque
from weakref import WeakValueDictionary

import msgspec
from channels.db import database_sync_to_async

from games.archive import reading
from games.freecell.refusals import IllegalMoveError
from games.problems import Problem, ProblemError
from games.race.history import Entry, GameHistory, Submission
from games.race.presentation import present_history
from games.race.seats import Seat
from games.race.state import RaceState
from games.store.move_log import MoveLog

logger = logging.getLogger(__name__)

# A history is read, replayed and spelled in parts, so that other sockets get their turn between.
ACTIONS_A_PART = 64
# An action that follows the last this closely is part of a burst.
BURST_S = 0.05
# So many long games are kept after their last socket has closed, to spare replaying them.
MOST_LONG_GAMES = 16
LONG_GAME_ACTIONS = 500


class PlayerGame:
    """Checks actions against a copy of the history, so that a move costs one trip to Redis.

    The copy may be stale, since a tab on another process can play the same game. Redis refuses a
    commit that builds on a stale copy, and no refusal is passed on until the copy has been found
    current.
    """

    def __init__(self, log: MoveLog, race: RaceState, seat: Seat) -> None:
        self.game_id = seat.game_id
        self.history = GameHistory(seat.rules, race.deal)
        # Rises whenever the history changes, so a socket can tell if its client has all of it.
        self.revision = 0
        # Held for a whole action or snapshot, so that each sees the others done or not begun.
        self.turn = asyncio.Lock()
        self._log = log
        self._code = race.code
        self._deal = race.deal
        self._stored_at = 0.0
        self._archived: list[Entry] | None = None
        self._spelled, self._spelled_seq = bytearray(), 0

    async def submit(self, submission: Submission) -> bool:
        """Return once the action is stored, and say whether this call stored it.

        Raises ProblemError or IllegalMoveError.
        """
        while not self.history.has(submission):
            try:
                await self._commit(submission)
            except (ProblemError, IllegalMoveError):
                if not await self.catch_up():
                    raise
            else:
                return True
        return False

    async def catch_up(self) -> bool:
        """Bring the copy up to date, and say whether it was stale. Raises ProblemError."""
        revision = self.revision
        while True:
            overlap = self.history.entries[-1:]
            part = await self._read_part(self.history.seq - len(overlap))
            if part[: len(overlap)] != overlap:
                # Redis has lost the end of the log, or has been given the archive's.
                self.history = GameHistory(self.history.play.rules, self._deal)
                self._spelled, self._spelled_seq = bytearray(), 0
                self.revision += 1
                continue
            if entries := part[len(overlap) :]:
                self._replay(entries)
            if len(part) < ACTIONS_A_PART:
                return self.revision != revision

    async def history_as_json(self) -> bytes:
        """The history as JSON. Only the actions that are new since the last call cost any work."""
        while part := self.history.entries[self._spelled_seq : self._spelled_seq + ACTIONS_A_PART]:
            actions = msgspec.json.encode(present_history(part, self._spelled_seq + 1))[1:-1]
            self._spelled += b"," + actions if self._spelled else actions
            self._spelled_seq += len(part)
            if len(part) == ACTIONS_A_PART:
                await asyncio.sleep(0)
        return b"".join((b"[", self._spelled, b"]"))

    async def _commit(self, submission: Submission) -> None:
        play = self.history.check(submission)
        progress = self.history.progress_after(submission.action, play)
        # Waiting would add to a game's time at its end, and add up in a burst.
        can_wait = not progress.status.has_ended and time.monotonic() - self._stored_at > BURST_S
        entry = await self._log.commit(
            self._code, self.game_id, submission.action, progress, can_wait=can_wait
        )
        self._stored_at = time.monotonic()
        self.history.record(entry, play)
        self.revision += 1

    def _replay(self, entries: list[Entry]) -> None:
        self.revision += 1
        try:
            self.history.extend(entries)
        except IllegalMoveError as error:
            logger.error("The log of game %s breaks the rules: %r", self.game_id, error)
            raise ProblemError(Problem.RACE_LOST) from None

    async def _read_part(self, start: int) -> list[Entry]:
        entries = await self._log.read(self._code, self.game_id, start, ACTIONS_A_PART)
        if entries is not None:
            return entries
        if not self._archived:
            self._archived = await database_sync_to_async(reading.history)(self.game_id)
        return (self._archived or [])[start : start + ACTIONS_A_PART]


class PlayerGameCache:
    """The games that a process's sockets are playing, and the long ones that they lately were."""

    def __init__(self, log: MoveLog) -> None:
        self._log = log
        self._games: WeakValueDictionary[str, PlayerGame] = WeakValueDictionary()
        self._long_games: deque[PlayerGame] = deque(maxlen=MOST_LONG_GAMES)

    def take_up(self, race: RaceState, seat: Seat) -> PlayerGame:
        if (game := self._games.get(seat.game_id)) is None:
            game = self._games[seat.game_id] = PlayerGame(self._log, race, seat)
        return game

    def keep_if_long(self, game: PlayerGame) -> None:
        if game.history.seq >= LONG_GAME_ACTIONS and game not in self._long_games:
            self._long_games.append(game)
