"""Every Redis key. docs/storage.md describes their contents and lifetimes.

Redis Cluster runs a script only if all its keys have the same hash tag, which is the part in
braces. So each race belongs to a shard, whose tag is in all the keys that change with the race.
Quick match and the solver have a tag each. A single Redis uses the same keys.
"""

import zlib
from datetime import date

from django.conf import settings

# The shards' tags, chosen to lie evenly over a cluster's slots. Stored keys depend on this list.
SHARDS = (
    "18",
    "3",
    "65",
    "157",
    "19",
    "2",
    "64",
    "141",
    "111",
    "23",
    "70",
    "49",
    "107",
    "0",
    "66",
    "48",
)


def shard_of(code: str) -> str:
    return SHARDS[zlib.crc32(code.encode()) % len(SHARDS)]


# In a race's shard


def race(code: str) -> str:
    """A hash, and also the channel on which the race's changes are published."""
    return _tagged(shard_of(code), f"race:{code}")


def log(code: str, game_id: str) -> str:
    return _tagged(shard_of(code), f"game:{game_id}:log")


def reactions_of(code: str, player_id: str) -> str:
    return _tagged(shard_of(code), f"player:{player_id}:reactions")


def clock(shard: str) -> str:
    return _tagged(shard, "clock")


def deadlines(shard: str) -> str:
    return _tagged(shard, "deadlines")


def endings(shard: str) -> str:
    return _tagged(shard, "endings")


def ending_failures(shard: str) -> str:
    return _tagged(shard, "endings:failures")


def endings_set_aside(shard: str) -> str:
    return _tagged(shard, "endings:set-aside")


def write_probe(shard: str) -> str:
    """A key that is never created. The health check asks whether Redis would write to it."""
    return _tagged(shard, "write-probe")


def results_checked(shard: str) -> str:
    return _tagged(shard, "results-checked")


# Quick match


def match_queue() -> str:
    return _tagged("match", "queue")


def match_leases() -> str:
    return _tagged("match", "leases")


def match_formed() -> str:
    return _tagged("match", "formed")


def match_turn() -> str:
    return _tagged("match", "turn")


def ticket_of(player_id: str) -> str:
    return _tagged("match", f"ticket:{player_id}")


def online() -> str:
    return _tagged("match", "online")


# The solver


def solver_alive() -> str:
    return _tagged("solver", "alive")


def solver_lane(lane: str) -> str:
    return _tagged("solver", f"lane:{lane}")


def solver_pending(job_id: str) -> str:
    return _tagged("solver", f"pending:{job_id}")


def solver_done(job_id: str) -> str:
    return _tagged("solver", f"done:{job_id}")


def solver_answers() -> str:
    return _tagged("solver", "answers")


def solver_answer_ages() -> str:
    return _tagged("solver", "answers:ages")


# Keys that no script uses together with another


def race_of_game(game_id: str) -> str:
    return f"{settings.REDIS_PREFIX}game:{game_id}:race"


def line_of_bot(game_id: str) -> str:
    return f"{settings.REDIS_PREFIX}game:{game_id}:line"


def races_of_player(player_id: str) -> str:
    return f"{settings.REDIS_PREFIX}player:{player_id}:races"


def finished_races_of_player(player_id: str) -> str:
    return f"{settings.REDIS_PREFIX}player:{player_id}:finished"


def pass_of(credential_digest: str) -> str:
    return f"{settings.REDIS_PREFIX}pass:{credential_digest}"


def passes_void(player_id: str) -> str:
    return f"{settings.REDIS_PREFIX}player:{player_id}:passes-void"


def credentials() -> str:
    """A channel, which names each player whose token, session or password has just ended."""
    return f"{settings.REDIS_PREFIX}credentials"


def converted() -> str:
    """A mark that Redis holds no keys of the release before shards."""
    return f"{settings.REDIS_PREFIX}converted"


def copying() -> str:
    """A mark that the site's other keys are a copy that has not been finished."""
    return f"{settings.REDIS_PREFIX}copying"


def races_with_bots() -> str:
    return f"{settings.REDIS_PREFIX}bots"


def pool(variant: str, band: int) -> str:
    return f"{settings.REDIS_PREFIX}pool:{variant}:{band}"


def pool_for_day(day: date) -> str:
    return f"{settings.REDIS_PREFIX}pool:daily:{day}"


def _tagged(tag: str, name: str) -> str:
    return f"{settings.REDIS_PREFIX}{{{tag}}}:{name}"
