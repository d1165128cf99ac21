"""The stream of ended games and races, on their way from Redis to SQL."""

from typing import Any, NamedTuple, TypeAlias, cast

from redis import ResponseError

from games.race.endings import GameEnded, RaceEnded
from games.store import clock, keys, records
from games.store.connections import client, script

GROUP = "archive"
BATCH_SIZE = 50
# An entry that has been held this long has failed, or belongs to a worker that died.
RECLAIM_AFTER_MS = 3000
MAX_FAILURES = 5

# Both names and values are text, but redis-py takes only a dict of its own wider type.
Fields: TypeAlias = dict[Any, Any]
Entries: TypeAlias = list[tuple[str, Fields]]


class Delivery(NamedTuple):
    id: str
    fields: Fields

    def read(self) -> GameEnded | RaceEnded:
        race = records.read_race(self.fields, now=int(self.fields["at"]))
        if self.fields["ended"] == "race":
            return RaceEnded(race)
        seat = next(seat for seat in race.seats if seat.game_id == self.fields["game"])
        history = [records.read_entry(text) for text in self.fields["history"].split(",") if text]
        return GameEnded(race, seat, history)


def take(wait_ms: int | None = None) -> list[Delivery]:
    """Abandoned entries if there are any, or else new ones, waiting up to `wait_ms` for them."""
    redis, stream = client(), keys.endings()
    try:
        # Entries are reclaimed by age alone, so all workers can go by one name.
        _, entries, *_ = redis.xautoclaim(
            stream, GROUP, "worker", RECLAIM_AFTER_MS, count=BATCH_SIZE
        )
    except ResponseError as error:
        if "NOGROUP" not in str(error):
            raise
        script("create_group")([stream], [GROUP])
        entries = []
    if not entries:
        reply = redis.xreadgroup(GROUP, "worker", {stream: ">"}, BATCH_SIZE, block=wait_ms)
        entries = dict(cast(list[tuple[str, Entries]], reply)).get(stream, [])
    return [Delivery(*entry) for entry in entries]


def acknowledge(delivery: Delivery, *, set_aside: bool = False) -> None:
    destination = [keys.endings_set_aside()] if set_aside else []
    script("acknowledge")(
        [keys.endings(), keys.ending_failures(), *destination], [GROUP, delivery.id]
    )


def note_failure(delivery: Delivery) -> bool:
    """Return whether the entry has now failed so often that it was set aside."""
    gives_up = client().hincrby(keys.ending_failures(), delivery.id) >= MAX_FAILURES
    if gives_up:
        acknowledge(delivery, set_aside=True)
    return gives_up


def backlog() -> int:
    return client().xlen(keys.endings())


def lag_ms() -> int:
    """How long the oldest ending has waited. An entry's id begins with its time."""
    oldest = cast(Entries, client().xrange(keys.endings(), count=1))
    return max(0, clock.now() - int(oldest[0][0].partition("-")[0])) if oldest else 0


def count_set_aside() -> int:
    return client().xlen(keys.endings_set_aside())


def requeue_set_aside() -> int:
    entries = cast(Entries, client().xrange(keys.endings_set_aside()))
    for entry_id, fields in entries:
        pipeline = client().pipeline()
        pipeline.xadd(keys.endings(), fields)
        pipeline.xdel(keys.endings_set_aside(), entry_id)
        pipeline.execute()
    return len(entries)
