"""Making the moves that are due. Any number of workers may, since a stale `seq` is refused."""

import logging
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from django.dispatch import receiver

from games import events
from games.bots import timing
from games.bots.lines import line_of
from games.freecell.deals import deal
from games.freecell.play import Action, ActionType
from games.outages import OUTAGE
from games.problems import ProblemError
from games.race.history import GameHistory, Submission
from games.race.seats import Seat
from games.race.state import RaceState, RaceStatus
from games.repeating import RepeatedTask
from games.store import clock, keys, move_log, race_store
from games.store.connections import client

logger = logging.getLogger(__name__)

INTERVAL_S = 0.1
# Even between moves, since the people may have finished or the solver answered.
LOOK_AGAIN_MS = 500
# A race is listed just before its start is stored, which may fail.
WAIT_FOR_START_MS = 30_000
# Enough for a solver that is compiling for the first time.
WAIT_FOR_A_LINE_MS = 120_000
# Once all the people have ended, a bot plays on only if it is this close to winning.
LAST_STRETCH_MS = 5000

_RESIGN = Action(ActionType.RESIGN)
_plan = lru_cache(maxsize=1024)(timing.plan)


@receiver(events.race_starting)
def list_race(race: RaceState, **kwargs: Any) -> None:
    """Tell the workers of a race that is about to start with bots in it."""
    if race.server_bots:
        client().zadd(keys.races_with_bots(), {race.code: race.now})


def play_due() -> None:
    """Make the moves that are due in every listed race."""
    redis, now = client(), clock.now()
    due = redis.zrangebyscore(keys.races_with_bots(), 0, now, withscores=True)
    for code, due_at in cast(list[tuple[str, float]], due):
        wait_ms: int | None = LOOK_AGAIN_MS
        try:
            race = race_store.load(code)
            if (race is None or race.starts_at is None) and now - due_at < WAIT_FOR_START_MS:
                continue
            wait_ms = _play_in(race)
        except OUTAGE:
            raise
        except Exception:
            logger.exception("The bots of race %s could not play", code)
        if wait_ms is None:
            redis.zrem(keys.races_with_bots(), code)
        else:
            redis.zadd(keys.races_with_bots(), {code: now + wait_ms}, xx=True)


TASK = RepeatedTask("moving the bots", play_due, INTERVAL_S)


def _play_in(race: RaceState | None) -> int | None:
    """Return how long to wait before looking at the race again, or None if its bots are done."""
    if race is None or race.status in (RaceStatus.LOBBY, RaceStatus.FINISHED):
        return None
    playing = [seat for seat in race.server_bots if not race.status_of(seat).has_ended]
    if not playing:
        return None
    return min(LOOK_AGAIN_MS, *(_take_turn(race, seat) - race.now for seat in playing))


def _take_turn(race: RaceState, seat: Seat) -> int:
    """Act if it is time, and return when the action is or was due."""
    due_at, action = _next_action(race, seat)
    if due_at <= race.now:
        history = GameHistory(seat.rules, race.deal, race_store.history(race.code, seat.game_id))
        # A refusal means that another worker got there first, or that time is up.
        with suppress(ProblemError):
            play = history.check(Submission(race.progress_of(seat).seq + 1, action))
            progress = history.progress_after(action, play)
            move_log.commit_alone(race.code, seat.game_id, action, progress)
    return due_at


def _next_action(race: RaceState, seat: Seat) -> tuple[int, Action]:
    assert race.starts_at is not None, "a lobby's bots do not play"
    assert seat.pace is not None, "only bots are played for"
    opens_at = race.starts_at + seat.delay_ms
    people_are_done = all(race.status_of(person).has_ended for person in race.people)
    line = line_of(race, seat)
    if line is None:
        return opens_at + (0 if people_are_done else WAIT_FOR_A_LINE_MS), _RESIGN

    planned = _plan(seat.game_id, seat.pace, seat.rules, deal(race.deal), line)
    progress = race.progress_of(seat)
    due_at = opens_at + timing.next_due(planned, progress.seq, progress.at_ms - seat.delay_ms)
    wins_at = due_at + planned[-1].at_ms - planned[progress.seq].at_ms
    if people_are_done and wins_at > race.now + LAST_STRETCH_MS:
        return opens_at, _RESIGN
    return due_at, planned[progress.seq].action
