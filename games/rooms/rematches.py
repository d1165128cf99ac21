"""Opening the race that follows another: a rematch, or a series' next round."""

from contextlib import suppress

from django.db import transaction
from msgspec.structs import replace

from games import models
from games.archive.reading import person_of
from games.deals import choosing
from games.problems import ProblemError
from games.race import lobby, series
from games.race.hosting import HOST_GRACE_MS
from games.race.kinds import Kind
from games.race.room import RoomState
from games.race.rounds import BREAK_MS, Round
from games.race.seats import GameStatus, Person, Seat
from games.race.state import RaceState
from games.rooms.changing import lock_room
from games.rooms.creating import with_generated_names, with_new_code
from games.rooms.queries import find_race, host_seen_elsewhere
from games.store import clock, race_store
from server.accounts.ids import new_id
from server.accounts.models import Player


def open_next(race: RaceState, asker: Person | None = None) -> RaceState:
    """The race that follows this one, opened now if there is none. Raises ProblemError.

    The locks make everyone who asks at once agree on one, which misses no ruling of the host's.
    """
    with transaction.atomic():
        lock_room(race)
        row = models.Race.objects.select_for_update().get(pk=race.code)
        if row.next_id is None or not _still_exists(row.next_id):
            following = with_new_code(_lobby_after(find_race(race.code), asker))
            row.next_id = following.code
            row.save(update_fields=["next"])
            race_store.create(following)
    if race_store.change(race.code, lambda live: replace(live, next=row.next_id)) is None:
        # It has gone to the archive, but its results may still be on someone's screen.
        race_store.announce_change(race.code)
    return find_race(row.next_id)


def _lobby_after(race: RaceState, asker: Person | None) -> RaceState:
    """Build the next lobby. In a series people keep their seats, and for a rematch they ask."""
    now, is_next_round = clock.now(), series.goes_on(race)
    people = _staying(race) if is_next_round else [*filter(None, [asker])]
    options = race.options if race.room else Kind.FRIENDS.options(race.options.rules)
    room = _room_after(race, people if is_next_round else None)
    following = RaceState(
        code="",
        kind=Kind.FRIENDS,
        options=options,
        choice=choosing.draw(options, race.fewest_cells),
        room=replace(room, locked=False),
        created_at=now,
        now=now,
    )
    for person in people:
        following = lobby.admit(following, person, new_id())
    following = with_generated_names(following)
    for seat in race.server_bots if following.participants and not following.choice.day else ():
        assert seat.pace, "every bot has one"
        following = lobby.seat_bot(following, seat.person, new_id(), seat.pace)
        with suppress(ProblemError):
            following = lobby.set_handicap(following, seat.player_id, seat.handicap)
    following = lobby.set_deal(following, choosing.winnable_for_all(following, following.choice))
    following = replace(following, room=replace(lobby.room_of(following), locked=room.locked))
    if not is_next_round:
        return following
    place = Round(race.round.number + 1, race.series_code, series.tallies_of(race), now + BREAK_MS)
    return replace(following, round=place)


def _room_after(race: RaceState, staying: list[Person] | None) -> RoomState:
    """The room for the next race. Its host stays the same, unless they have gone."""
    if race.room is None:
        return RoomState(code=None, host=race.host, is_vacant=True)
    room = race.room.after_race(race.people, with_generated=race.options.generated_names)
    if race.seatless_host:
        is_around = Player.objects.filter(pk=room.host, is_active=True).exists()
    elif staying is None:
        is_around = race.seat_of(room.host) is not None or room.host in race.here_until
        is_around = is_around or clock.now() - host_seen_elsewhere(race) < HOST_GRACE_MS
        is_around = is_around and Player.objects.filter(pk=room.host, is_active=True).exists()
    else:
        is_around = any(person.id == room.host for person in staying)
    return room if is_around else replace(room, is_vacant=True)


def _staying(race: RaceState) -> list[Person]:
    """Who gets a seat in the next round. Whoever touched no card has most likely gone home."""
    active = [seat.player_id for seat in race.people if _has_played(race, seat)]
    ids = [*active, *(person.id for person in race.round.waiting)]
    # Their rows know of new names, deletions and merges.
    rows = Player.objects.select_related("merged_into").in_bulk(ids)
    players = (rows[each].merged_into or rows[each] for each in ids if not race.is_barred(each))
    return [
        person_of(player)
        for player in players
        if player.is_active and not race.is_barred(player.pk)
    ]


def _has_played(race: RaceState, seat: Seat) -> bool:
    progress = race.progress_of(seat)
    return bool(progress.seq or progress.moves or progress.status is GameStatus.RESIGNED)


def _still_exists(code: str) -> bool:
    """Whether the race is live or was played. A lobby that has expired is neither."""
    was_played = models.Race.objects.filter(pk=code, started_at__isnull=False)
    return race_store.load(code) is not None or was_played.exists()
