"""Who gets into a room, and what its host can do there. Pure changes to a race."""

from dataclasses import replace

from games.freecell.board import CELL_COUNT
from games.freecell.rules import Variant
from games.problems import Problem, ProblemError
from games.race import series
from games.race.rounds import BREAK_MS, Person
from games.race.seats import GameStatus, Handicap, Seat
from games.race.state import MAX_SEATS, RaceState, RaceStatus
from server.accounts.ids import new_id

# Enough to bar a whole room several times over. After that the oldest bars are lifted.
MAX_BARRED = 200
# After so long without a move, a round does not wait for its host, who may be the one who left.
STANDSTILL_MS = 3 * 60 * 1000
# A break that anyone attends ends on time.
MISSED_BREAK_MS = 5000


def admit(race: RaceState, person: Person) -> RaceState:
    if not race.seat_of(person.id):
        _require_open_door(race, person.id)
    return race.join(person.id, person.name, new_id(), person.is_account)


def admit_to_series(race: RaceState, person: Person) -> RaceState:
    """Whoever comes during a round waits for the next."""
    if race.status is RaceStatus.LOBBY or not series.may_have_next(race):
        return admit(race, person)
    if race.seat_of(person.id) or race.is_awaiting(person.id):
        return race
    _require_open_door(race, person.id)
    waiting = (*race.round.waiting, person)
    if len(race.seats) + len(waiting) > MAX_SEATS:
        raise ProblemError(Problem.RACE_FULL)
    return replace(race, round=replace(race.round, waiting=waiting))


def depart(race: RaceState, player_id: str) -> RaceState:
    waiting = tuple(person for person in race.round.waiting if person.id != player_id)
    return replace(race.leave(player_id), round=replace(race.round, waiting=waiting))


def remove(race: RaceState, host_id: str, player_id: str, *, bar: bool) -> RaceState:
    """A game that has begun goes on, but its player can be barred from all that follows."""
    race.require_host(host_id)
    is_present = race.seat_of(player_id) or race.is_awaiting(player_id)
    if not (bar and is_present) or player_id == host_id:
        return depart(race, player_id)
    return keep_out(race, player_id)


def keep_out(race: RaceState, player_id: str) -> RaceState:
    barred = tuple(dict.fromkeys((*race.door.barred, player_id)))[-MAX_BARRED:]
    race = replace(race, door=replace(race.door, barred=barred))
    has_begun = race.status is not RaceStatus.LOBBY and race.seat_of(player_id)
    return race if has_begun else depart(race, player_id)


def lock(race: RaceState, host_id: str, locked: bool) -> RaceState:
    race.require_host(host_id)
    _require_unfinished(race)
    return replace(race, door=replace(race.door, locked=locked))


def hand_over(race: RaceState, host_id: str, player_id: str) -> RaceState:
    race.require_host(host_id)
    _require_unfinished(race)
    seat = _require_seat(race, player_id)
    if seat.is_bot or player_id in race.door.barred:
        raise ProblemError(Problem.CANNOT_HOST)
    return replace(race, host=player_id)


def set_handicap(race: RaceState, player_id: str, handicap: Handicap) -> RaceState:
    race.require_lobby()
    seat = _require_seat(race, player_id)
    if handicap.cells < CELL_COUNT and seat.rules.variant is Variant.BAKERS:
        raise ProblemError(Problem.BAKERS_NEEDS_CELLS)
    rules = replace(seat.rules, cells=handicap.cells)
    race = race.with_seat(seat, replace(seat, rules=rules, delay_ms=handicap.delay_ms))
    race.require_time_for_all()
    return race


def call_time(race: RaceState, player_id: str) -> RaceState:
    """So that one player who is stuck, or has gone home, does not hold up the evening."""
    if not _is_kept_waiting(race, player_id):
        race.require_host(player_id)
    _require_unfinished(race)
    if race.options.rated:
        raise ProblemError(Problem.RATED_RUNS_ITS_TIME)
    if any(race.status_of(seat) is GameStatus.WAITING for seat in race.seats):
        raise ProblemError(Problem.NOT_STARTED)
    return replace(race, time_called_at=race.time_called_at or race.now)


def hold_break(race: RaceState, host_id: str, held: bool) -> RaceState:
    race.require_host(host_id)
    race.require_lobby()
    if race.round.number == 1:
        raise ProblemError(Problem.NO_BREAK)
    ends_at = None if held else race.round.break_ends_at or race.now + BREAK_MS
    return replace(race, round=replace(race.round, break_ends_at=ends_at))


def end_break_if_due(race: RaceState) -> RaceState:
    """Only if somebody is there, and without those who have not been seen all through it."""
    ends_at = race.round.break_ends_at
    if race.status is not RaceStatus.LOBBY or ends_at is None or race.now < ends_at:
        return race
    if not any(race.is_here(seat.player_id) for seat in race.people):
        return race
    if race.now - ends_at > MISSED_BREAK_MS:
        # Everyone, or the server, was away. The first one back must not start without the rest.
        return replace(race, round=replace(race.round, break_ends_at=None))
    for seat in race.people:
        if seat.player_id not in race.here_until and seat.joined_at <= race.created_at:
            race = race.leave(seat.player_id)
    return race.start(race.host)


def _is_kept_waiting(race: RaceState, player_id: str) -> bool:
    """Whether they are done with a round in which everyone who is not has come to a standstill."""
    seat = race.seat_of(player_id)
    if not (race.is_series and race.starts_at and seat and race.status_of(seat).has_ended):
        return False
    still_since_ms = race.now - race.starts_at - STANDSTILL_MS
    return player_id not in race.door.barred and all(
        max(other.delay_ms, race.progress_of(other).at_ms) <= still_since_ms
        for other in race.people
        if not race.status_of(other).has_ended
    )


def _require_open_door(race: RaceState, player_id: str) -> None:
    if player_id in race.door.barred:
        raise ProblemError(Problem.BARRED)
    if race.door.locked and player_id not in race.door.regulars:
        raise ProblemError(Problem.ROOM_LOCKED)


def _require_seat(race: RaceState, player_id: str) -> Seat:
    if seat := race.seat_of(player_id):
        return seat
    raise ProblemError(Problem.NO_SUCH_SEAT)


def _require_unfinished(race: RaceState) -> None:
    if race.status is RaceStatus.FINISHED:
        raise ProblemError(Problem.GAME_OVER)
