"""Converts the Redis keys of a site that ran before races had shards and rooms.

`fricelle manage prepare` runs this before anything serves. Each step is atomic and can be repeated,
and a race's hash moves last, so after an interruption the next start does the rest. Nothing else
knows the old keys.
"""

import logging
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import cast

from django.conf import settings
from msgspec.structs import replace
from redis import OutOfMemoryError, ResponseError

from games import models
from games.archive import writing
from games.outages import REDIS_OUTAGE
from games.race import lobby
from games.race.state import RaceState
from games.store import clock, keys, race_store, records
from games.store.connections import client
from games.store.endings import Entries

logger = logging.getLogger(__name__)

_OLD_RACE = re.compile(r"race:(\w+)")
_OLD_LOG = re.compile(r"game:(\w+):log")
# The keys that only gained a hash tag, with their new names.
_RENAMED = (
    (re.compile(r"(match|solver):(.+)"), r"{\1}:\2"),
    (re.compile(r"player:(\w+):ticket"), r"{match}:ticket:\1"),
    (re.compile(r"online"), r"{match}:online"),
)
_CODE_IN_RECORD = re.compile(r'"code":"(\w+)"')


def convert_old_keys() -> None:
    """Convert, unless Redis has the mark that this is done. A restored older backup lacks it."""
    if not client().exists(keys.converted()):
        _convert()
        with suppress(OutOfMemoryError):
            client().set(keys.converted(), 1)


def may_have_old_keys() -> bool:
    """Whether this can be an earlier release's site, as far as SQL alone can tell."""
    return models.Race.objects.exists() and not models.Room.objects.exists()


def _convert() -> None:
    prefix = settings.REDIS_PREFIX
    names = {
        key.removeprefix(prefix) for key in client().scan_iter(count=1000) if key.startswith(prefix)
    }
    for name in names:
        for old, new in _RENAMED:
            if match := old.fullmatch(name):
                _rename(prefix + name, prefix + match.expand(new))
    _move_deadlines(f"{prefix}deadlines")
    _move_endings(f"{prefix}endings", keys.endings)
    _move_endings(f"{prefix}endings:set-aside", keys.endings_set_aside)
    if "endings:failures" in names:
        client().delete(f"{prefix}endings:failures")
    codes = {match[1] for match in map(_OLD_RACE.fullmatch, names) if match}
    for code in _oldest_first(codes):
        _move_race(code)
    # What is left belongs to races that are gone or cannot be read.
    for match in filter(None, map(_OLD_LOG.fullmatch, names)):
        if code_of_game := race_store.code_of_game(match[1]):
            _rename(prefix + match[0], keys.log(code_of_game, match[1]))
    if codes:
        logger.warning("Converted %d races in Redis to this release's keys.", len(codes))


def _rename(old: str, new: str) -> None:
    # It may have expired since it was listed.
    try:
        client().rename(old, new)
    except ResponseError as error:
        if "no such key" not in str(error):
            raise


def _move_deadlines(old: str) -> None:
    deadlines = cast(list[tuple[str, float]], client().zrange(old, 0, -1, withscores=True))
    for code, deadline in deadlines:
        client().zadd(keys.deadlines(keys.shard_of(code)), {code: deadline}, nx=True)
    if deadlines:
        client().delete(old)


def _move_endings(old: str, stream_of: Callable[[str], str]) -> None:
    while entries := cast(Entries, client().xrange(old, count=100)):
        moving = client().pipeline()
        for entry_id, fields in entries:
            # Any shard will do for one that is too damaged to name its race.
            code = _CODE_IN_RECORD.search(fields.get("record", ""))
            moving.xadd(stream_of(keys.shard_of(code[1] if code else "")), fields)
            moving.xdel(old, entry_id)
        moving.execute()
    if client().exists(old):
        client().delete(old)


def _oldest_first(codes: Iterable[str]) -> list[str]:
    """Order races so that a rematch comes after the race whose room it is to share."""
    rows = models.Race.objects.only("created_at").in_bulk(codes)
    return sorted(codes, key=lambda code: rows[code].created_at.timestamp() if code in rows else 0)


def _move_race(code: str) -> None:
    prefix = settings.REDIS_PREFIX
    old = f"{prefix}race:{code}"
    fields: dict[str, str] = {}
    try:
        fields = cast(dict[str, str], client().hgetall(old))
        race = records.read_race(fields, clock.now())
    except REDIS_OUTAGE:
        raise
    except Exception as error:
        logger.error("Race %s cannot be read, and is moved as it is: %r", code, error)
    else:
        is_archived = models.Race.objects.filter(pk=code, finished_at__isnull=False).exists()
        if race.room and race.finished_at is None and not is_archived:
            changes = {"record": records.write_race(_in_a_room(race)).decode()}
            if race.starts_at:
                # Nobody counts as gone for the time that the upgrade took.
                changes |= {f"here:{seat.player_id}:upgrade": str(race.now) for seat in race.people}
            # Writing to a lobby that has just expired would bring its key back for good.
            if client().exists(old):
                client().hset(old, mapping=changes)  # type: ignore[arg-type]
    for game_id in (name.removeprefix("progress:") for name in fields if "progress:" in name):
        _rename(f"{prefix}game:{game_id}:log", keys.log(code, game_id))
    _rename(old, keys.race(code))


def _in_a_room(race: RaceState) -> RaceState:
    """Give an unfinished race a room. Finished ones get none, since their codes were public."""
    earlier = models.Race.objects.filter(next=race.code).values_list("room", flat=True).first()
    race = replace(race, room=replace(lobby.room_of(race), code=earlier or race.code))
    writing.add_to_room(race)
    return race
