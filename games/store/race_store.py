"""Live races in Redis. Moves take a path of their own, in move_log.py.

Nothing here uses a transaction, since Redis refuses even one that only reads when it is full.
"""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence, Set
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, TypeAlias, cast

from redis import OutOfMemoryError
from redis.asyncio import Redis

from games import events
from games.outages import REDIS_OUTAGE
from games.problems import Problem, ProblemError
from games.race.history import Entry
from games.race.seats import Progress
from games.race.state import RaceState, RaceStatus
from games.store import clock, keys, records
from games.store.connections import ask_every_shard, client, script

logger = logging.getLogger(__name__)

# The archive has a finished race within seconds. The rest is a margin for a stopped worker.
KEEP_FINISHED_MS = 60 * 60 * 1000
# Presence lapses unless it is renewed, since a process that dies cannot withdraw it. It is renewed
# less often in a running race, where the time is better spent on moves.
PRESENCE_MS = 12_000
RACING_PRESENCE_MS = 60_000
RETRY_CLOSING_MS = 60_000
# Every round of conflicts has a winner, so a full race whose players all act at once needs 50.
MOST_TRIES = 100
# How many of a player's finished races can be found from the player.
MOST_FINISHED_RACES = 100

# The time in the race, and its hash as a flat list of names and values.
_Reply: TypeAlias = tuple[int, list[str]]


class _Reading(NamedTuple):
    # None if the race is not in Redis, or cannot be read.
    race: RaceState | None
    # As it is stored. None if the race is not in Redis.
    record: str | None


def create(race: RaceState) -> None:
    """Store a new race. Does nothing if its code is in Redis already."""
    _save(race, record_read="", is_starting=race.starts_at is not None)


def load(code: str) -> RaceState | None:
    """The race as of now. Whoever reads one that is due to close, closes it.

    A race that cannot be read counts as lost, but stays in Redis for an operator to look at.
    """
    return _closed_if_due(_read(code).race)


def load_many(codes: Sequence[str]) -> list[RaceState]:
    """Those of the races that `load` would find, read together."""
    replies = script("read").call_for_each([*map(_reading_keys, codes)])
    races = (reading.race for reading in map(_parse, codes, replies))
    return [*filter(None, map(_closed_if_due, races))]


async def peek(async_client: Redis, code: str) -> RaceState | None:
    """As `load`, but it closes nothing. A thread would cost the event loop more than this does."""
    return _parse(code, await script("read").call_async(async_client, _reading_keys(code))).race


def change(code: str, transition: Callable[[RaceState], RaceState]) -> RaceState | None:
    """Apply a pure change by compare-and-set. Returns None if the race is not in Redis.

    The change is applied again to fresh state if another writer came between. Raises ProblemError.
    """
    for _ in range(MOST_TRIES):
        race, record_read = _read(code)
        if race is None or record_read is None:
            return None
        changed = transition(race)
        is_starting = race.starts_at is None and changed.starts_at is not None
        if changed == race or _save(changed, record_read, is_starting=is_starting):
            return changed
    raise ProblemError(Problem.UNAVAILABLE)


def close(race: RaceState) -> None:
    """Finish a race that is due, and queue its endings for the archive."""
    code, shard = race.code, keys.shard_of(race.code)
    games = [seat.game_id for seat in race.seats]
    own_keys = [keys.race(code), keys.endings(shard), keys.deadlines(shard), keys.clock(shard)]
    has_closed = script("close")(
        keys=[*own_keys, *(keys.log(code, game_id) for game_id in games)],
        args=[code, KEEP_FINISHED_MS, *games],
    )
    if has_closed:
        with suppress(OutOfMemoryError):
            _index_as_finished(race)


def close_overdue() -> None:
    now = clock.now()
    due = ask_every_shard(lambda redis, shard: redis.zrangebyscore(keys.deadlines(shard), 0, now))
    for code in chain.from_iterable(due.values()):
        try:
            race, record = _read(code)
            if record is None:
                client().zrem(keys.deadlines(keys.shard_of(code)), code)
            elif _closed_if_due(race) is None:
                _put_off_closing(code)
        except REDIS_OUTAGE:
            raise
        except Exception:
            logger.exception("Could not close race %s; trying again in a minute", code)
            _put_off_closing(code)


def restore_game(code: str, game_id: str, progress: Progress, history: Iterable[Entry]) -> None:
    """End a game of a started race with this result, whatever Redis has of it."""
    spelled = f"{progress.at_ms} {records.write_progress(progress).decode()}"
    script("restore")(
        keys=[keys.race(code), keys.log(code, game_id), keys.deadlines(keys.shard_of(code))],
        args=[code, game_id, spelled, *map(records.write_entry, history)],
    )


def discard(code: str) -> None:
    """Remove a race from Redis, so that its readers turn to the archive."""
    client().delete(keys.race(code))
    announce_change(code)


def announce_change(code: str) -> None:
    """Make every process that follows the race read it again."""
    client().spublish(keys.race(code), "changed")


def overdue_ms() -> int:
    """How long the race that has waited longest to be closed has done so."""
    first = ask_every_shard(
        lambda redis, shard: redis.zrange(keys.deadlines(shard), 0, 0, withscores=True)
    )
    deadlines = [int(deadline) for _, deadline in chain.from_iterable(first.values())]
    return max(0, clock.now() - min(deadlines)) if deadlines else 0


def count_running() -> int:
    return sum(ask_every_shard(lambda redis, shard: redis.zcard(keys.deadlines(shard))).values())


def note_presence(race: RaceState, source: str, here: Set[str], gone: Set[str]) -> None:
    """Note which players are connected by way of one source, and which have just left it."""
    script("presence")([keys.race(race.code)], _presence_arguments(race, source, here, gone))


async def note_presence_async(
    async_client: Redis, race: RaceState, source: str, here: Set[str], gone: Set[str]
) -> None:
    arguments = _presence_arguments(race, source, here, gone)
    await script("presence").call_async(async_client, [keys.race(race.code)], arguments)


def history(code: str, game_id: str) -> list[Entry]:
    """A live game's actions. Raises ProblemError if they cannot be read."""
    texts = cast(list[str], client().lrange(keys.log(code, game_id), 0, -1))
    return records.read_log(game_id, texts)


def code_of_game(game_id: str) -> str | None:
    return cast(str | None, client().get(keys.race_of_game(game_id)))


def open_codes_of_player(player_id: str, most: int) -> list[str]:
    """The lobbies and running races, latest deadline first, that the player may have a seat in."""
    index = keys.races_of_player(player_id)
    return cast(list[str], client().zrevrangebyscore(index, "+inf", clock.now(), 0, most))


def finished_codes_of_player(player_id: str) -> list[str]:
    """The player's latest finished races, which Redis keeps for an hour."""
    return cast(list[str], client().lrange(keys.finished_races_of_player(player_id), 0, -1))


def forget_open_codes(player_id: str, codes: Collection[str]) -> None:
    if codes:
        client().zrem(keys.races_of_player(player_id), *codes)


def _presence_arguments(
    race: RaceState, source: str, here: Set[str], gone: Set[str]
) -> list[str | int]:
    lasts_ms = PRESENCE_MS if race.starts_at is None else RACING_PRESENCE_MS
    until = dict.fromkeys(gone, race.now) | dict.fromkeys(here, race.now + lasts_ms)
    is_news = bool(gone) or not all(map(race.is_here, here))
    fields = ((f"here:{player_id}:{source}", time) for player_id, time in until.items())
    return [int(is_news), *chain.from_iterable(fields)]  # type: ignore[list-item]


def _read(code: str) -> _Reading:
    return _parse(code, script("read")(_reading_keys(code)))


def _reading_keys(code: str) -> list[str]:
    return [keys.race(code), keys.clock(keys.shard_of(code))]


def _parse(code: str, reply: _Reply) -> _Reading:
    time, flat = reply
    if not flat:
        return _Reading(None, None)
    fields = dict(zip(flat[::2], flat[1::2], strict=True))
    try:
        race = records.read_race(fields, time)
    except Exception as error:
        logger.error("Race %s cannot be read, and is treated as lost: %r", code, error)
        return _Reading(None, fields.get("record", ""))
    return _Reading(race, fields["record"])


def _closed_if_due(race: RaceState | None) -> RaceState | None:
    if race is None or not race.is_due_to_close:
        return race
    close(race)
    return _read(race.code).race


def _put_off_closing(code: str) -> None:
    with suppress(OutOfMemoryError):
        deadlines = keys.deadlines(keys.shard_of(code))
        client().zadd(deadlines, {code: clock.now() + RETRY_CLOSING_MS}, xx=True)


def _save(race: RaceState, record_read: str, *, is_starting: bool) -> bool:
    args: list[str | bytes | int] = [
        race.code,
        record_read,
        records.write_race(race),
        race.deadline,
    ]
    if race.starts_at is not None:
        args.append(race.starts_at)
        for seat in race.seats:
            args += [seat.game_id, race.starts_at + seat.delay_ms]
    if race.status is not RaceStatus.FINISHED:
        _index(race)
    if is_starting:
        events.race_starting.send(RaceState, race=race)
    shard = keys.shard_of(race.code)
    own_keys = [keys.race(race.code), keys.deadlines(shard), keys.clock(shard)]
    return bool(script("save")(keys=own_keys, args=args))


def _index(race: RaceState) -> None:
    """Lead from games and players to the race. Readers check the seat, so a stale lead is safe."""
    expires_at = race.deadline + KEEP_FINISHED_MS
    pipeline = client().pipeline(transaction=False)
    for seat in race.seats:
        pipeline.set(keys.race_of_game(seat.game_id), race.code, pxat=expires_at)
    for player_id in race.participants:
        races = keys.races_of_player(player_id)
        pipeline.zremrangebyscore(races, 0, race.now)
        pipeline.zadd(races, {race.code: expires_at})
        pipeline.pexpireat(races, expires_at, nx=True)
        pipeline.pexpireat(races, expires_at, gt=True)
    pipeline.execute()


def _index_as_finished(race: RaceState) -> None:
    """Move the race out of its players' open ones, so that finding those stays cheap."""
    pipeline = client().pipeline(transaction=False)
    for player_id in race.participants:
        finished = keys.finished_races_of_player(player_id)
        pipeline.lpush(finished, race.code)
        pipeline.ltrim(finished, 0, MOST_FINISHED_RACES - 1)
        pipeline.pexpire(finished, KEEP_FINISHED_MS)
        pipeline.zrem(keys.races_of_player(player_id), race.code)
    pipeline.execute()
