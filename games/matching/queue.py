"""The queue in Redis.

A player waits for as long as any socket of theirs holds a lease. They leave it with a ticket,
which names their race, and while they have one they cannot wait again. A blank ticket stands for
a race that is still being made for them alone.
"""

from collections.abc import Mapping
from typing import NamedTuple, cast

from redis.asyncio import Redis

from games.race.state import RaceState
from games.store import clock, keys, race_store, records
from games.store.connections import client, script

# A lease lapses unless it is renewed, since a process that dies cannot end it.
LEASE_MS = 4000
# Longer than the database is ever waited for.
HOLD_MS = 30_000
TURN_MS = 5000

_PACKAGE = "games.matching"


class Lease(NamedTuple):
    player_id: str
    socket_id: str


class QueuePlace(NamedTuple):
    has_ticket: bool
    code: str | None
    waited_ms: int

    @property
    def is_pending(self) -> bool:
        """Whether the player has been given a race that cannot be entered yet."""
        return self.has_ticket and self.code is None


class QueueStatus(NamedTuple):
    waiting: int
    online: int
    has_unstarted_race: bool
    places: dict[Lease, QueuePlace]


async def renew(redis: Redis, stays: Mapping[Lease, bool]) -> QueueStatus:
    """Begin, renew or end each lease, and say where its player stands."""
    tickets = [keys.ticket_of(lease.player_id) for lease in stays]
    args: list[str | int] = [LEASE_MS, race_store.PRESENCE_MS]
    for lease, is_staying in stays.items():
        args += [" ".join(lease), int(is_staying)]
    waiting, online, formed, answers = await script("renew", _PACKAGE).call_async(
        redis, [*_shared_keys(), keys.online(), *tickets], args
    )
    places = [QueuePlace(bool(ticket), code or None, waited) for ticket, code, waited in answers]
    return QueueStatus(waiting, online, bool(formed), dict(zip(stays, places, strict=True)))


def waited_ms() -> dict[str, int]:
    """How long each player in the queue has waited."""
    since = cast(
        list[tuple[str, float]], client().zrange(keys.match_queue(), 0, -1, withscores=True)
    )
    now = clock.now()
    return {player_id: now - int(time) for player_id, time in since}


def take_turn() -> bool:
    """Try to be the one process that matches. That only saves deals, as `form` is safe anyway."""
    return bool(client().set(keys.match_turn(), 1, nx=True, px=TURN_MS))


def end_turn() -> None:
    client().delete(keys.match_turn())


def form(race: RaceState) -> bool:
    """Give everyone seated a ticket to this lobby, unless one of them is no longer waiting."""
    players = [seat.player_id for seat in race.seats]
    return bool(
        script("form", _PACKAGE)(
            keys=[*_shared_keys(), *map(keys.ticket_of, players)],
            args=[race.code, records.write_race(race), HOLD_MS, *players],
        )
    )


def formed() -> list[RaceState]:
    """The races that have their players, and are yet to be started."""
    texts = cast(list[str], client().hvals(keys.match_formed()))
    return [records.read_race({"record": text}, clock.now()) for text in texts]


def announce(race: RaceState, until: int) -> None:
    """Let the tickets of a race that has been stored lead to it."""
    pipeline = client().pipeline(transaction=False)
    for seat in race.people:
        pipeline.set(keys.ticket_of(seat.player_id), race.code, pxat=until)
    pipeline.zrem(keys.match_queue(), *(seat.player_id for seat in race.people))
    # Last, so that another process does it all again if this one dies before.
    pipeline.hdel(keys.match_formed(), race.code)
    pipeline.execute()


def hold(player_id: str) -> bool:
    """Keep a player from being matched, unless it is too late for that."""
    run = script("hold", _PACKAGE)
    return bool(run([keys.match_queue(), keys.ticket_of(player_id)], [player_id, HOLD_MS]))


def release(player_id: str) -> None:
    script("discard", _PACKAGE)([keys.ticket_of(player_id)], [""])


def discard_used_ticket(player_id: str) -> None:
    """Drop the ticket of a player whose game has ended, so that they may look for another."""
    code = cast(str | None, client().get(keys.ticket_of(player_id)))
    if not code or (race := race_store.load(code)) is None:
        return
    seat = race.seat_of(player_id)
    if seat is None or race.status_of(seat).has_ended:
        script("discard", _PACKAGE)([keys.ticket_of(player_id)], [code])


def _shared_keys() -> list[str]:
    return [keys.match_queue(), keys.match_leases(), keys.match_formed()]
