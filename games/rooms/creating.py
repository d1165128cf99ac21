"""Making a new race: its code, its first seat, and the limits on how many a player may have.

Each raises ProblemError. A race that comes from here is not in Redis until its maker stores it.
"""

from collections.abc import Callable

from django.db import IntegrityError, transaction
from msgspec.structs import replace

from games import models
from games.archive import writing
from games.archive.reading import person_of
from games.limits import NEW_RACES
from games.models import RaceKey
from games.problems import Problem, ProblemError
from games.race import lobby
from games.race.codes import new_code
from games.race.kinds import Kind
from games.race.options import Options
from games.race.room import RoomState
from games.race.state import DealChoice, RaceState, RaceStatus
from games.rooms.queries import find_race
from games.store import clock, race_store
from games.store.player_races import MOST_OPEN_RACES, MOST_READ
from server.accounts.ids import new_id
from server.accounts.models import Player
from server.accounts.names import generate_names


def new_race(
    player: Player, kind: Kind, options: Options, choice: DealChoice, now: int
) -> RaceState:
    """A race that the player asks for, with them seated. Also raises LimitReachedError."""
    NEW_RACES.require(player.pk)
    enforce_open_race_limit(player.pk)
    return with_new_code(first_lobby(player, kind, options, choice, now))


def first_lobby(
    player: Player, kind: Kind, options: Options, choice: DealChoice, now: int
) -> RaceState:
    """A race that has no code yet, with the player as the host of any room, and seated."""
    room = RoomState(code=None, host=player.pk).with_member(player.pk)
    race = RaceState(
        code="",
        kind=kind,
        options=options,
        choice=choice,
        room=room if kind.policy.has_room else None,
        created_at=now,
        now=now,
    )
    seats = [race.new_seat_for(person_of(player), new_id())] if options.host_plays else []
    return with_generated_names(replace(race, seats=tuple(seats)), except_for=player.pk)


def with_generated_names(race: RaceState, except_for: str | None = None) -> RaceState:
    """Name everyone who lacks a generated name, if the race shows those."""
    if race.room is None or not race.options.generated_names:
        return race
    room = race.room.with_generated_names(generate_names(len(race.room.members)), except_for)
    return replace(race, room=room)


def with_new_code(race: RaceState) -> RaceState:
    """Give the race a code, which its row in SQL then holds for good. A new room gets the same."""
    while True:
        code = new_code()
        room = race.room and replace(race.room, code=race.room.code or code)
        coded = replace(race, code=code, room=room, now=race.now + clock.lead_of(code))
        try:
            writing.insert_race(coded)
        except IntegrityError:
            if not models.Race.objects.filter(pk=code).exists():
                raise
        else:
            return coded


@transaction.atomic
def create_once(
    player: Player, key: str | None, kind: Kind, create: Callable[[], RaceState]
) -> RaceState:
    """The player's race under this key, created now if there is none.

    A caller names the race that they ask for, so that a repeated request makes no second one.
    """
    if not key:
        return create()
    player.lock()  # A second request waits, and then finds the first one's race.
    if race := find_by_key(player, key):
        if race.kind is not kind:
            raise ProblemError(Problem.KEY_IN_USE)
        return race
    race = create()
    RaceKey.objects.update_or_create({"race_id": race.code}, player=player, key=key)
    return race


def find_by_key(player: Player, key: str) -> RaceState | None:
    """The player's race under this key. One that has expired or been lost frees its key."""
    code = RaceKey.objects.filter(player=player, key=key).values_list("race", flat=True).first()
    try:
        return find_race(code) if code else None
    except ProblemError:
        return None


def enforce_open_race_limit(player_id: str) -> None:
    """Let a player who has MOST_OPEN_RACES open take one more, by giving up their oldest.

    That is a game alone or a seat in a lobby. If all are being played with others, this refuses.
    """
    codes = race_store.open_codes_of_player(player_id, MOST_READ)
    if len(codes) < MOST_OPEN_RACES:
        return
    held = [
        race
        for race in race_store.load_many(codes)
        if race.has_part(player_id) and race.status is not RaceStatus.FINISHED
    ]
    race_store.forget_open_codes(player_id, {*codes} - {race.code for race in held})
    excess = max(0, len(held) + 1 - MOST_OPEN_RACES)
    spare = [race for race in held if race.starts_at is None or race.kind.policy.is_expendable]
    if len(spare) < excess:
        raise ProblemError(Problem.RATE_LIMITED)
    for race in sorted(spare, key=lambda race: race.created_at)[:excess]:
        race_store.change(race.code, lambda live: _given_up(live, player_id))
        race_store.load(race.code)


def _given_up(race: RaceState, player_id: str) -> RaceState:
    if race.status is RaceStatus.LOBBY:
        return lobby.depart(race, player_id)
    return race.run_out_of_time() if race.kind.policy.is_expendable else race
