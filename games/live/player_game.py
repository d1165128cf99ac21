"""A socket's hold on its player's game."""

from channels.db import database_sync_to_async

from games.archive import reading
from games.freecell.refusals import IllegalMoveError
from games.live.attempt import Attempt, Entry, Submission
from games.live.movelog import MoveLog
from games.live.race import Race
from games.live.seats import Seat
from games.problems import ProblemError


class PlayerGame:
    """Checks actions against a copy of the history, so that a move costs one trip to Redis.

    The copy may be stale, since another tab can play the same game. Redis refuses a commit that
    builds on a stale copy, and no refusal is passed on until the copy has been found current.
    """

    def __init__(self, log: MoveLog, race: Race, seat: Seat) -> None:
        self.game_id = seat.game_id
        self.attempt = Attempt(seat.rules, race.deal)
        # Whether the copy has learnt something from Redis that the client has not been sent.
        self.has_untold_actions = False
        self._log = log
        self._code = race.code
        self._deal = race.deal

    async def submit(self, submission: Submission) -> None:
        """Return once the action is stored. Raises ProblemError or IllegalMoveError."""
        while not self.attempt.has(submission):
            try:
                await self._commit(submission)
            except (ProblemError, IllegalMoveError):
                if not await self.catch_up():
                    raise

    async def catch_up(self) -> bool:
        """Bring the copy up to date, and say whether it was stale."""
        overlap = self.attempt.history[-1:]
        tail = await self._read_from(self.attempt.seq - len(overlap))
        if tail == overlap:
            return False
        if tail[: len(overlap)] == overlap:
            self.attempt.extend(tail[len(overlap) :])
        else:
            # A power cut took the end of the log.
            self.attempt = Attempt(self.attempt.play.rules, self._deal, await self._read_from(0))
        self.has_untold_actions = True
        return True

    async def _commit(self, submission: Submission) -> None:
        play = self.attempt.check(submission)
        progress = self.attempt.progress_after(submission.action, play)
        entry = await self._log.commit(self._code, self.game_id, submission.action, progress)
        self.attempt.record(entry, play)

    async def _read_from(self, start: int) -> list[Entry]:
        entries = await self._log.read(self._code, self.game_id, start)
        if entries is None:
            history: list[Entry] = await database_sync_to_async(reading.history)(self.game_id)
            return history[start:]
        return entries
