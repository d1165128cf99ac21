"""Live races in Redis. Moves take a path of their own, in movelog.py."""

import asyncio
import logging
from collections.abc import Callable, Collection
from typing import cast

from redis.asyncio import Redis

from games.live import keys, records
from games.live.attempt import Entry
from games.live.connections import TIMEOUT_S, client, script
from games.live.race import Race, RaceStatus
from games.outages import REDIS_OUTAGE

logger = logging.getLogger(__name__)

# The archive has a finished race within seconds. The rest is a margin for a stopped worker.
KEEP_FINISHED_MS = 60 * 60 * 1000
# A process that dies says no goodbye, so presence lapses unless it is renewed.
PRESENCE_MS = 12_000
RETRY_CLOSING_MS = 60_000


def now() -> int:
    return _milliseconds(client().time())


def create(race: Race) -> None:
    _save(race, record_read="")


def load(code: str) -> Race | None:
    """The race as of now. Whoever reads one that is due to close, closes it."""
    race, _ = _read(code)
    if race and race.is_due_to_close:
        close(race)
        race, _ = _read(code)
    return race


async def peek(async_client: Redis, code: str) -> Race | None:
    """As `load`, but it closes nothing. A thread would cost the event loop more than this does."""
    pipeline = async_client.pipeline()
    pipeline.time()
    pipeline.hgetall(keys.race(code))
    async with asyncio.timeout(TIMEOUT_S):
        time, fields = await pipeline.execute()
    return records.read_race(fields, _milliseconds(time)) if fields else None


def change(code: str, transition: Callable[[Race], Race]) -> Race | None:
    """Apply `transition`, and again on fresh state whenever another writer came between."""
    while True:
        race, record_read = _read(code)
        if race is None:
            return None
        changed = transition(race)
        if changed == race or _save(changed, record_read):
            return changed


def close(race: Race) -> None:
    games = [seat.game_id for seat in race.seats]
    has_closed = script("close")(
        keys=[keys.race(race.code), keys.endings(), keys.deadlines(), *map(keys.log, games)],
        args=[race.code, KEEP_FINISHED_MS, *games],
    )
    if has_closed:
        _shorten_leads(race)


def close_overdue() -> None:
    for code in cast(list[str], client().zrangebyscore(keys.deadlines(), 0, now())):
        try:
            if load(code) is None:
                client().zrem(keys.deadlines(), code)
        except REDIS_OUTAGE:
            raise
        except Exception:
            logger.exception("Could not close race %s; trying again in a minute", code)
            client().zadd(keys.deadlines(), {code: now() + RETRY_CLOSING_MS}, xx=True)


def overdue_ms() -> int:
    """How long the race that has waited longest to be closed has done so."""
    first = cast(list[tuple[str, float]], client().zrange(keys.deadlines(), 0, 0, withscores=True))
    return max(0, now() - int(first[0][1])) if first else 0


def count_running() -> int:
    return client().zcard(keys.deadlines())


def attend(race: Race, hub_id: str, here: Collection[str], gone: Collection[str]) -> None:
    """Note which of a lobby's players are connected to one process, and which just left it."""
    until = dict.fromkeys(gone, race.now) | dict.fromkeys(here, race.now + PRESENCE_MS)
    is_news = bool(gone) or not all(map(race.is_here, here))
    args: list[str | int] = [int(is_news)]
    for player_id, time in until.items():
        args += [f"here:{player_id}:{hub_id}", time]
    script("attend")(keys=[keys.race(race.code)], args=args)


def history(game_id: str) -> list[Entry]:
    texts = cast(list[str], client().lrange(keys.log(game_id), 0, -1))
    return [records.read_entry(text) for text in texts]


def code_of_game(game_id: str) -> str | None:
    return cast(str | None, client().get(keys.race_of_game(game_id)))


def codes_of_player(player_id: str) -> list[str]:
    """The races, latest deadline first, that the player may still have a live seat in."""
    return cast(
        list[str], client().zrevrangebyscore(keys.races_of_player(player_id), "+inf", now())
    )


def _read(code: str) -> tuple[Race | None, str]:
    pipeline = client().pipeline()
    pipeline.time()
    pipeline.hgetall(keys.race(code))
    time, fields = pipeline.execute()
    if not fields:
        return None, ""
    return records.read_race(fields, _milliseconds(time)), fields["record"]


def _save(race: Race, record_read: str) -> bool:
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
    schedules = [keys.deadlines(), keys.races_with_bots()] if race.bots else [keys.deadlines()]
    return bool(script("save")(keys=[keys.race(race.code), *schedules], args=args))


def _index(race: Race) -> None:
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


def _shorten_leads(race: Race) -> None:
    """Or each look at a player's races would visit a week of their finished solo games."""
    expires_at = race.now + KEEP_FINISHED_MS
    pipeline = client().pipeline(transaction=False)
    for seat in race.people:
        pipeline.zadd(keys.races_of_player(seat.player_id), {race.code: expires_at}, xx=True)
    pipeline.execute()


def _milliseconds(time: tuple[int, int]) -> int:
    seconds, microseconds = time
    return seconds * 1000 + microseconds // 1000
