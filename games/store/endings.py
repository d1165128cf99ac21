"""Each shard's stream of ended games and races, which are on their way from Redis to SQL."""

from collections.abc import Callable
from math import ceil
from typing import Any, NamedTuple, TypeAlias, cast

from redis import ResponseError

from games.race.endings import GameEnded, RaceEnded
from games.store import clock, keys, records
from games.store.connections import ask_every_shard, client, script

GROUP = "archive"
BATCH_SIZE = 50
# An entry that has been held this long has failed, or belongs to a worker that died.
RECLAIM_AFTER_MS = 3000
MAX_FAILURES = 5

# Both names and values are text, but redis-py takes only a dict of its own wider type.
Fields: TypeAlias = dict[Any, Any]
Entries: TypeAlias = list[tuple[str, Fields]]


class Delivery(NamedTuple):
    """One entry of a shard's stream. It stays there until it is acknowledged."""

    shard: str
    id: str
    fields: Fields

    def read(self) -> GameEnded | RaceEnded:
        race = records.read_race(self.fields, now=int(self.fields["at"]))
        if self.fields["ended"] == "race":
            return RaceEnded(race)
        seat = next(seat for seat in race.seats if seat.game_id == self.fields["game"])
        history = [records.read_entry(text) for text in self.fields["history"].split(",") if text]
        return GameEnded(race, seat, history)


def take() -> list[Delivery]:
    """Claim a batch of endings from all the shards, oldest first."""
    shards = [shard for shard, length in _lengths(keys.endings).items() if length]
    deliveries = [
        Delivery(shard, *entry)
        for shard in shards
        for entry in _claim(keys.endings(shard), ceil(BATCH_SIZE / len(shards)))
    ]
    return sorted(deliveries, key=lambda delivery: _time_of(delivery.id))


def acknowledge(delivery: Delivery, *, set_aside: bool = False) -> None:
    shard = delivery.shard
    destination = [keys.endings_set_aside(shard)] if set_aside else []
    script("acknowledge")(
        [keys.endings(shard), keys.ending_failures(shard), *destination], [GROUP, delivery.id]
    )


def note_failure(delivery: Delivery) -> bool:
    """Count a failure, and return whether the entry has failed so often that it was set aside."""
    gives_up = client().hincrby(keys.ending_failures(delivery.shard), delivery.id) >= MAX_FAILURES
    if gives_up:
        acknowledge(delivery, set_aside=True)
    return gives_up


def backlog() -> int:
    return sum(_lengths(keys.endings).values())


def lag_ms() -> int:
    """How long the oldest ending has waited."""
    oldest = ask_every_shard(lambda redis, shard: redis.xrange(keys.endings(shard), count=1))
    times = [_time_of(entry_id) for entries in oldest.values() for entry_id, _ in entries]
    return max(0, clock.now() - min(times)) if times else 0


def count_set_aside() -> int:
    return sum(_lengths(keys.endings_set_aside).values())


def has_set_aside_since(time_ms: int) -> bool:
    found = ask_every_shard(
        lambda redis, shard: redis.xrange(keys.endings_set_aside(shard), str(time_ms), count=1)
    )
    return any(found.values())


def requeue_set_aside() -> int:
    """Put the endings that were set aside back into their streams, and return how many."""
    found = ask_every_shard(lambda redis, shard: redis.xrange(keys.endings_set_aside(shard)))
    for shard, entries in found.items():
        for entry_id, fields in entries:
            # An interruption between the two repeats an ending, which the archive allows for.
            client().xadd(keys.endings(shard), fields)
            client().xdel(keys.endings_set_aside(shard), entry_id)
    return sum(map(len, found.values()))


def _claim(stream: str, most: int) -> Entries:
    """A stream's abandoned entries if it has any, or else its new ones."""
    try:
        # Entries are reclaimed by age alone, so all workers can go by one name.
        _, entries, *_ = client().xautoclaim(stream, GROUP, "worker", RECLAIM_AFTER_MS, count=most)
    except ResponseError as error:
        if "NOGROUP" not in str(error):
            raise
        script("create_group")([stream], [GROUP])
        entries = []
    if entries:
        return cast(Entries, entries)
    reply = client().xreadgroup(GROUP, "worker", {stream: ">"}, most)
    return dict(cast(list[tuple[str, Entries]], reply)).get(stream, [])


def _lengths(stream_of: Callable[[str], str]) -> dict[str, int]:
    return ask_every_shard(lambda redis, shard: redis.xlen(stream_of(shard)))


def _time_of(entry_id: str) -> int:
    return int(entry_id.partition("-")[0])
