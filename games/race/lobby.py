"""Pure changes to who has a seat in a race, and on what terms. Each raises ProblemError.

New games' ids are handed in, so that a change gives the same result when it is applied again.
"""

import dataclasses
from contextlib import suppress

from msgspec.structs import replace

from games.freecell.board import CELL_COUNT
from games.freecell.rules import Variant
from games.problems import Problem, ProblemError
from games.race import series
from games.race.options import Options
from games.race.room import RoomState
from games.race.seats import Handicap, Pace, Person, Seat
from games.race.state import MAX_SEATS, DealChoice, RaceState, RaceStatus


def admit(race: RaceState, person: Person, game_id: str) -> RaceState:
    """Seat a person, with the handicap that the room remembers for them if it still fits.

    Whoever comes during a round of a series waits for the next.
    """
    if race.has_place_for(person.id):
        return race
    if race.room is None:
        raise ProblemError(Problem.RACE_STARTED)
    race.room.require_open_to(person.id)
    room = race.room.with_member(person.id)
    if race.status is not RaceStatus.LOBBY and series.may_have_next(race):
        return _add_waiting(replace(race, room=room), person)
    room = room.with_host(person.id) if room.is_vacant else room
    race = with_room(race.with_new_seat(race.new_seat_for(person, game_id)), room)
    if member := room.member(person.id):
        with suppress(ProblemError):
            return set_handicap(race, person.id, member.handicap)
    return race


def seat_bot(race: RaceState, bot: Person, game_id: str, pace: Pace) -> RaceState:
    race = race.with_new_seat(race.new_seat_for(bot, game_id, pace))
    _require_no_bots_on_daily(race)
    return race


def depart(race: RaceState, player_id: str) -> RaceState:
    """Give up a seat in the lobby, or a place in the next round. A host hands over."""
    if not race.has_place_for(player_id):
        return race
    if race.has_part(player_id):
        race.require_lobby()
    waiting = tuple(person for person in race.round.waiting if person.id != player_id)
    seats = tuple(seat for seat in race.seats if seat.player_id != player_id)
    race = replace(race, seats=seats, round=replace(race.round, waiting=waiting))
    room = room_of(race).without_newcomer(player_id)
    if player_id == room.host and race.status is RaceStatus.LOBBY:
        people = sorted((seat.player_id for seat in race.people), key=lambda p: not race.is_here(p))
        room = room.with_host(people[0]) if people else replace(room, is_vacant=True)
    race = with_room(race, room)
    return race if race.participants else replace(race, seats=())


def with_room(race: RaceState, room: RoomState) -> RaceState:
    """Give the race this room. A new host who has a seat keeps it, and so plays."""
    if not race.options.host_plays and race.seat_of(room.host):
        race = replace(race, options=race.options.adjusted(host_plays=True))
    return replace(race, room=room)


def seat_host_as_set(race: RaceState, host: Person, game_id: str) -> RaceState:
    """Give the host of a lobby a seat or take it away, as `host_plays` says."""
    if race.options.host_plays:
        return admit(race, host, game_id)
    return replace(race, seats=tuple(seat for seat in race.seats if seat.player_id != host.id))


def set_ready(race: RaceState, player_id: str, is_ready: bool) -> RaceState:
    seat = race.seat_of(player_id)
    if seat is None:
        raise ProblemError(Problem.NOT_SEATED)
    race.require_lobby()
    return race.with_seat(seat, replace(seat, is_ready=is_ready))


def reseat(race: RaceState, was_id: str, person: Person) -> RaceState:
    """Follow a player who has a new name or emblem, or a guest who has signed in to an account."""
    # In a race that both have begun, the guest's game stays theirs until it is archived.
    have_both_begun = race.starts_at and race.seat_of(was_id) and race.seat_of(person.id)
    if race.room and (was_id == race.host or not have_both_begun):
        room = race.room.with_player_replaced(was_id, person.id)
        # In a lobby, the player may have just asked for their own emblem again.
        race = with_room(race, room if race.starts_at else room.without_stand_in(person.id))
    seat = race.seat_of(was_id)
    if seat is None:
        return race
    if was_id != person.id and race.seat_of(person.id):
        return depart(race, was_id) if race.status is RaceStatus.LOBBY else race
    new = seat.taken_by(person)
    choice = race.choice
    return replace(
        race.with_seat(seat, new),
        round=race.round.with_person(was_id, new.person),
        choice=replace(choice, typed_by=person.id) if choice.typed_by == was_id else choice,
    )


def forget_given_name(race: RaceState, player_id: str) -> RaceState:
    return replace(race, room=race.room and race.room.without_given_name(player_id))


def vacate_if_seatless_host(race: RaceState, player_id: str) -> RaceState:
    """Hand a lobby over, if this player hosts it without playing. Nobody else could start it."""
    is_held_up = race.status is RaceStatus.LOBBY and race.is_seatless_host(player_id)
    return depart(race, player_id) if is_held_up else race


def set_options(race: RaceState, options: Options) -> RaceState:
    """Change the options, and every seat's rules with them."""
    race.require_lobby()
    race = replace(race, options=options)
    for seat in race.seats:
        cells = CELL_COUNT if options.variant is Variant.BAKERS else seat.rules.cells
        race = _with_terms(race, seat, Handicap(cells, seat.delay_ms))
    if race.round.number > 1 and not series.goes_on(race):
        raise ProblemError(Problem.SERIES_TOO_SHORT)
    return race


def set_handicap(race: RaceState, player_id: str, handicap: Handicap) -> RaceState:
    race.require_lobby()
    seat = require_seat(race, player_id)
    if handicap.cells < CELL_COUNT and seat.rules.variant is Variant.BAKERS:
        raise ProblemError(Problem.BAKERS_NEEDS_CELLS)
    return _with_terms(race, seat, handicap)


def set_deal(race: RaceState, choice: DealChoice) -> RaceState:
    """Give a lobby its deal. One that is no longer an even contest stops being rated."""
    race = replace(race, choice=choice)
    _require_no_bots_on_daily(race)
    if choice.typed_by or race.options.rules_out_rating or race.is_handicapped:
        return replace(race, options=race.options.adjusted(rated=False))
    return race


def room_of(race: RaceState) -> RoomState:
    """The race's room. A game alone has none, and has started as soon as it exists."""
    if race.room is None:
        raise ProblemError(Problem.RACE_STARTED)
    return race.room


def require_seat(race: RaceState, player_id: str) -> Seat:
    if seat := race.seat_of(player_id):
        return seat
    raise ProblemError(Problem.NO_SUCH_SEAT)


def _add_waiting(race: RaceState, person: Person) -> RaceState:
    waiting = (*race.round.waiting, person)
    if len(race.seats) + len(waiting) > MAX_SEATS:
        raise ProblemError(Problem.RACE_FULL)
    return replace(race, round=replace(race.round, waiting=waiting))


def _with_terms(race: RaceState, seat: Seat, handicap: Handicap) -> RaceState:
    """Give a seat the race's rules with this handicap, which the room then remembers."""
    if handicap.delay_ms >= race.options.time_limit_s * 1000:
        raise ProblemError(Problem.DELAY_TOO_LONG)
    rules = dataclasses.replace(race.options.rules, cells=handicap.cells)
    race = race.with_seat(seat, replace(seat, rules=rules, delay_ms=handicap.delay_ms))
    return replace(race, room=room_of(race).with_handicap(seat.player_id, handicap))


def _require_no_bots_on_daily(race: RaceState) -> None:
    """Refuse bots on a sealed deal, since even their silhouettes would spell out a winning line."""
    if race.choice.day and race.server_bots:
        raise ProblemError(Problem.NO_BOTS_ON_DAILY)
