"""Every Redis key. docs/architecture.md describes their contents and lifetimes."""

from datetime import date

from django.conf import settings


def race(code: str) -> str:
    """A hash, and also the channel on which the race's changes are published."""
    return f"{settings.REDIS_PREFIX}race:{code}"


def log(game_id: str) -> str:
    return f"{settings.REDIS_PREFIX}game:{game_id}:log"


def race_of_game(game_id: str) -> str:
    return f"{settings.REDIS_PREFIX}game:{game_id}:race"


def line_of_bot(game_id: str) -> str:
    return f"{settings.REDIS_PREFIX}game:{game_id}:line"


def races_of_player(player_id: str) -> str:
    return f"{settings.REDIS_PREFIX}player:{player_id}:races"


def finished_races_of_player(player_id: str) -> str:
    return f"{settings.REDIS_PREFIX}player:{player_id}:finished"


def reactions_of(player_id: str) -> str:
    return f"{settings.REDIS_PREFIX}player:{player_id}:reactions"


def ticket_of(player_id: str) -> str:
    return f"{settings.REDIS_PREFIX}player:{player_id}:ticket"


def pass_of(credential_digest: str) -> str:
    return f"{settings.REDIS_PREFIX}pass:{credential_digest}"


def passes_void(player_id: str) -> str:
    return f"{settings.REDIS_PREFIX}player:{player_id}:passes-void"


def online() -> str:
    return f"{settings.REDIS_PREFIX}online"


def match_queue() -> str:
    return f"{settings.REDIS_PREFIX}match:queue"


def match_leases() -> str:
    return f"{settings.REDIS_PREFIX}match:leases"


def match_formed() -> str:
    return f"{settings.REDIS_PREFIX}match:formed"


def match_turn() -> str:
    return f"{settings.REDIS_PREFIX}match:turn"


def credentials() -> str:
    """A channel, which names each player whose token, session or password has just ended."""
    return f"{settings.REDIS_PREFIX}credentials"


def clock() -> str:
    return f"{settings.REDIS_PREFIX}clock"


def write_probe() -> str:
    """Never created. The health check asks whether Redis would write to it."""
    return f"{settings.REDIS_PREFIX}write-probe"


def results_checked() -> str:
    return f"{settings.REDIS_PREFIX}results-checked"


def deadlines() -> str:
    return f"{settings.REDIS_PREFIX}deadlines"


def races_with_bots() -> str:
    return f"{settings.REDIS_PREFIX}bots"


def endings() -> str:
    return f"{settings.REDIS_PREFIX}endings"


def ending_failures() -> str:
    return f"{settings.REDIS_PREFIX}endings:failures"


def endings_set_aside() -> str:
    return f"{settings.REDIS_PREFIX}endings:set-aside"


def pool(variant: str, band: int) -> str:
    return f"{settings.REDIS_PREFIX}pool:{variant}:{band}"


def pool_for_day(day: date) -> str:
    return f"{settings.REDIS_PREFIX}pool:daily:{day}"


def solver_alive() -> str:
    return f"{settings.REDIS_PREFIX}solver:alive"


def solver_lane(lane: str) -> str:
    return f"{settings.REDIS_PREFIX}solver:lane:{lane}"


def solver_pending(job_id: str) -> str:
    return f"{settings.REDIS_PREFIX}solver:pending:{job_id}"


def solver_done(job_id: str) -> str:
    return f"{settings.REDIS_PREFIX}solver:done:{job_id}"


def solver_answers() -> str:
    return f"{settings.REDIS_PREFIX}solver:answers"


def solver_answer_ages() -> str:
    return f"{settings.REDIS_PREFIX}solver:answers:ages"
