"""The few things that players can say to a room. There is no chat to moderate."""

from enum import StrEnum

import redis.asyncio
from django.conf import settings

from games.problems import Problem, ProblemError
from games.race.state import RaceState
from games.store import keys
from games.store.connections import script

MOST_REACTIONS = 3
WINDOW_MS = 10_000


class Reaction(StrEnum):
    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    WELL_PLAYED = "well_played"
    WOW = "wow"
    OOPS = "oops"
    THINKING = "thinking"


async def react(
    client: redis.asyncio.Redis, race: RaceState, player_id: str | None, reaction: Reaction
) -> None:
    """Send a reaction. Redis counts them, so more sockets earn no more. Raises ProblemError."""
    if player_id is None or not race.seat_of(player_id):
        raise ProblemError(Problem.NOT_SEATED)
    if race.is_barred(player_id):
        raise ProblemError(Problem.BARRED)
    most = MOST_REACTIONS if settings.RATE_LIMITS else -1
    was_sent = await script("react").call_async(
        client,
        keys=[keys.race(race.code), keys.reactions_of(race.code, player_id)],
        args=[player_id, reaction, most, WINDOW_MS],
    )
    if not was_sent:
        raise ProblemError(Problem.RATE_LIMITED)
