"""Live races in Redis. Moves take a path of their own, in movelog.py.

Nothing here uses a transaction, since Redis refuses even one that only reads when it is full.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias, cast

from redis import OutOfMemoryError
from redis.asyncio import Redis

from games.outages import REDIS_OUTAGE
from games.race.history import Entry
from games.race.seats import Progress
from games.race.state import RaceState, RaceStatus
from games.store import clock, keys, records
from games.store.connections import TIMEOUT_S, client, script, script_source

logger = logging.getLogger(__name__)

# The archive has a finished race within seconds. The rest is a margin for a stopped worker.
KEEP_FINISHED_MS = 60 * 60 * 1000
# A process that dies says no goodbye, so presence lapses unless it is renewed.
PRESENCE_MS = 12_000
RETRY_CLOSING_MS = 60_000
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
    _save(race, record_read="")


def load(code: str) -> RaceState | None:
    """The race as of now. Whoever reads one that is due to close, closes it.

    A race that cannot be read counts as lost, but stays in Redis for an operator to look at.
    """
    return _closed_if_due(_read(code).race)


def load_many(codes: Sequence[str]) -> list[RaceState]:
    """Those of the races that `load` would find, read together."""
    read, pipeline = script("read"), client().pipeline(transaction=False)
    for code in codes:
        read([keys.race(code), keys.clock()], client=pipeline)
    races = (reading.race for reading in map(_parse, codes, pipeline.execute()))
    return [*filter(None, map(_closed_if_due, races))]


async def peek(async_client: Redis, code: str) -> RaceState | None:
    """As `load`, but it closes nothing. A thread would cost the event loop more than this does."""
    read = async_client.register_script(script_source("read"))
    async with asyncio.timeout(TIMEOUT_S):
        return _parse(code, await read([keys.race(code), keys.clock()])).race


def change(code: str, transition: Callable[[RaceState], RaceState]) -> RaceState | None:
    """Apply `transition`, and again on fresh state whenever another writer came between."""
    while True:
        race, record_read = _read(code)
        if race is None or record_read is None:
            return None
        changed = transition(race)
        if changed == race or _save(changed, record_read):
            return changed


def close(race: RaceState) -> None:
    games = [seat.game_id for seat in race.seats]
    own_keys = [keys.race(race.code), keys.endings(), keys.deadlines(), keys.clock()]
    has_closed = script("close")(
        keys=[*own_keys, *map(keys.log, games)], args=[race.code, KEEP_FINISHED_MS, *games]
    )
    if has_closed:
        with suppress(OutOfMemoryError):
            _index_as_finished(race)


def close_overdue() -> None:
    for code in cast(list[str], client().zrangebyscore(keys.deadlines(), 0, clock.now())):
        try:
            race, record = _read(code)
            if record is None:
                client().zrem(keys.deadlines(), code)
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
        keys=[keys.race(code), keys.log(game_id), keys.deadlines()],
        args=[code, game_id, spelled, *map(records.write_entry, history)],
    )


def discard(code: str) -> None:
    """Remove a race from Redis, so that its readers turn to the archive."""
    client().delete(keys.race(code))
    client().publish(keys.race(code), "changed")


def overdue_ms() -> int:
    """How long the race that has waited longest to be closed has done so."""
    first = cast(list[tuple[str, float]], client().zrange(keys.deadlines(), 0, 0, withscores=True))
    return max(0, clock.now() - int(first[0][1])) if first else 0


def count_running() -> int:
    return client().zcard(keys.deadlines())


def attend(race: RaceState, hub_id: str, here: Collection[str], gone: Collection[str]) -> None:
    """Note which of a lobby's players are connected to one process, and which just left it."""
    until = dict.fromkeys(gone, race.now) | dict.fromkeys(here, race.now + PRESENCE_MS)
    is_news = bool(gone) or not all(map(race.is_here, here))
    args: list[str | int] = [int(is_news)]
    for player_id, time in until.items():
        args += [f"here:{player_id}:{hub_id}", time]
    script("attend")(keys=[keys.race(race.code)], args=args)


def history(game_id: str) -> list[Entry]:
    """Raises ProblemError if it cannot be read."""
    return records.read_log(game_id, cast(list[str], client().lrange(keys.log(game_id), 0, -1)))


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


def _read(code: str) -> _Reading:
    return _parse(code, script("read")([keys.race(code), keys.clock()]))


def _parse(code: str, reply: _Reply) -> _Reading:
    time, flat = reply
    if not flat:
        return _Reading(None, None)
    fields = dict(zip(flat[::2], flat[1::2], strict=True))
    try:
        race = records.read_race(fields, time)
        race.require_well_formed()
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
        client().zadd(keys.deadlines(), {code: clock.now() + RETRY_CLOSING_MS}, xx=True)


def _save(race: RaceState, record_read: str) -> bool:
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
    own_keys = [keys.race(race.code), keys.deadlines(), keys.clock()]
    if race.bots:
        own_keys.append(keys.races_with_bots())
    return bool(script("save")(keys=own_keys, args=args))


def _index(race: RaceState) -> None:
    """Lead from games and players to the race. Readers check the seat, so a stale lead is safe."""
    expires_at = race.deadline + KEEP_FINISHED_MS
    pipeline = client().pipeline(transaction=False)
    for seat in race.seats:
        pipeline.set(keys.race_of_game(seat.game_id), race.code, pxat=expires_at)
    for seat in race.people:
        races = keys.races_of_player(seat.player_id)
        pipeline.zremrangebyscore(races, 0, race.now)
        pipeline.zadd(races, {race.code: expires_at})
        pipeline.pexpireat(races, expires_at, nx=True)
        pipeline.pexpireat(races, expires_at, gt=True)
    pipeline.execute()


def _index_as_finished(race: RaceState) -> None:
    """Move the race out of its players' open ones, so that finding those stays cheap."""
    pipeline = client().pipeline(transaction=False)
    for seat in race.people:
        finished = keys.finished_races_of_player(seat.player_id)
        pipeline.lpush(finished, race.code)
        pipeline.ltrim(finished, 0, MOST_FINISHED_RACES - 1)
        pipeline.pexpire(finished, KEEP_FINISHED_MS)
        pipeline.zrem(keys.races_of_player(seat.player_id), race.code)
    pipeline.execute()
