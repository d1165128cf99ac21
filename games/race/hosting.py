"""What a room's host can do, and what happens when the host or a player has gone.

These are pure changes to a race, and each raises ProblemError.
"""

from msgspec.structs import replace

from games.problems import Problem, ProblemError
from games.race import lobby
from games.race.lobby import room_of
from games.race.room import RoomState
from games.race.rounds import BREAK_MS
from games.race.seats import GameStatus, Seat
from games.race.state import RaceState, RaceStatus

# A host who is away this long loses the role. A phone drops its socket while its owner sends the
# link, so it cannot be much shorter.
HOST_GRACE_MS = 2 * 60 * 1000
# Anyone who has a seat in a rematch may start it when the host has been away this long.
START_WITHOUT_HOST_MS = 20_000
# When everyone still playing has been gone this long, the rest may close the race.
ABANDONED_MS = 2 * 60 * 1000
# When nobody has moved for this long, anyone who is done with a round may call time on it.
STANDSTILL_MS = 3 * 60 * 1000
# A break that anyone attends ends on time, so one that is this far overdue had nobody.
MISSED_BREAK_MS = 5000


def is_host(race: RaceState, player_id: str | None) -> bool:
    """Whether the player has a host's powers, as anyone does over a game of their own."""
    return race.room.is_hosted_by(player_id) if race.room else race.host == player_id


def require_host(race: RaceState, player_id: str) -> None:
    if not is_host(race, player_id):
        raise ProblemError(Problem.NOT_HOST)


def may_start(race: RaceState, player_id: str | None) -> bool:
    """Whether the player may start the race: its host, or anyone seated if it lacks one."""
    if is_host(race, player_id):
        return bool(race.people)
    return race.seat_of(player_id) is not None and is_open_to_start(race)


def is_open_to_start(race: RaceState) -> bool:
    """Whether the race has no host to wait for."""
    if race.room is None or not race.room.is_hosted:
        return True
    # A break starts by itself, unless its host has held it so as to step away.
    if race.round.number > 1 or not race.room.has_raced or race.seatless_host:
        return False
    # A second press, just after the start, is told that the race has started.
    return bool(race.starts_at) or race.now - race.last_seen(race.host) >= START_WITHOUT_HOST_MS


def start(race: RaceState, player_id: str) -> RaceState:
    if not may_start(race, player_id):
        raise ProblemError(Problem.NOBODY_SEATED if is_host(race, player_id) else Problem.NOT_HOST)
    return race.start()


def remove(race: RaceState, host_id: str, player_id: str, *, bar: bool) -> RaceState:
    """Free a seat. A game that has begun goes on, but its player can be barred from the room."""
    require_host(race, host_id)
    if not (bar and race.has_place_for(player_id)) or player_id == host_id:
        return lobby.depart(race, player_id)
    return apply_rulings(race, room_of(race).with_barred(player_id))


def lock(race: RaceState, host_id: str, locked: bool) -> RaceState:
    require_host(race, host_id)
    _require_unfinished(race)
    return replace(race, room=replace(room_of(race), locked=locked))


def hand_over(race: RaceState, host_id: str, player_id: str) -> RaceState:
    require_host(race, host_id)
    _require_unfinished(race)
    if lobby.require_seat(race, player_id).is_server_bot or race.is_barred(player_id):
        raise ProblemError(Problem.CANNOT_HOST)
    return lobby.with_room(race, room_of(race).with_host(player_id))


def rename(race: RaceState, host_id: str, player_id: str, name: str) -> RaceState:
    """Give someone in the race or its standings another name, for this room only."""
    require_host(race, host_id)
    if player_id not in race.shown_people():
        raise ProblemError(Problem.NO_SUCH_SEAT)
    return replace(race, room=room_of(race).with_given_name(player_id, name))


def apply_rulings(race: RaceState, room: RoomState) -> RaceState:
    """Take over what that room's host has ruled. The barred lose any place not yet played in."""
    race = lobby.with_room(race, room_of(race).with_rulings_of(room))
    for player_id in room.barred:
        if race.status is RaceStatus.LOBBY or race.is_waiting_for_next_round(player_id):
            race = lobby.depart(race, player_id)
    return race


def call_time(race: RaceState, player_id: str) -> RaceState:
    """Leave 30 seconds of a race, or end it at once if all who still play have long been gone."""
    if _may_close(race, player_id):
        return race.run_out_of_time()
    if not _is_kept_waiting(race, player_id):
        require_host(race, player_id)
    _require_unfinished(race)
    if race.options.rated:
        raise ProblemError(Problem.RATED_RUNS_ITS_TIME)
    if any(race.status_of(seat) is GameStatus.WAITING for seat in race.seats):
        raise ProblemError(Problem.NOT_STARTED)
    return replace(race, time_called_at=race.time_called_at or race.now)


def hold_break(race: RaceState, host_id: str, held: bool) -> RaceState:
    require_host(race, host_id)
    race.require_lobby()
    if race.round.number == 1:
        raise ProblemError(Problem.NO_BREAK)
    ends_at = None if held else race.round.break_ends_at or race.now + BREAK_MS
    return replace(race, round=replace(race.round, break_ends_at=ends_at))


def replace_absent_host(race: RaceState, seen_elsewhere_at: int = 0) -> RaceState:
    """Make someone who is here the host of a lobby whose host has been away too long.

    `seen_elsewhere_at` is when the host was last seen in another race of the room. A host who
    does not play is not replaced, since a teacher who steps out must not hand over to a pupil.
    A club's table is the exception, as its members have no other room to go to.
    """
    if race.room is None or race.status is not RaceStatus.LOBBY:
        return race
    if race.seatless_host and not race.room.is_private:
        return race
    here = [seat.player_id for seat in race.people if race.is_here(seat.player_id)]
    if here and race.now - max(race.last_seen(race.host), seen_elsewhere_at) >= HOST_GRACE_MS:
        return lobby.with_room(race, race.room.with_host(here[0]))
    return race


def end_break_if_due(race: RaceState) -> RaceState:
    """Start the next round if anyone is there, without those who were not seen in the break."""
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
            race = lobby.depart(race, seat.player_id)
    return race.start()


def is_abandoned(race: RaceState) -> bool:
    """Whether the race goes on only for people who have all long been gone."""
    playing = [seat for seat in race.people if not race.status_of(seat).has_ended]
    gone_since = [race.gone_since(seat) for seat in playing]
    return bool(playing) and all(at and race.now - at >= ABANDONED_MS for at in gone_since)


def _may_close(race: RaceState, player_id: str) -> bool:
    return bool(_still_playing_beside(race, player_id)) and is_abandoned(race)


def _is_kept_waiting(race: RaceState, player_id: str) -> bool:
    """Whether the player waits for a round of a series in which nobody moves any more."""
    playing = _still_playing_beside(race, player_id)
    still_since_ms = race.now - (race.starts_at or 0) - STANDSTILL_MS
    moved_ms = (max(seat.delay_ms, race.progress_of(seat).at_ms) for seat in playing)
    return race.is_series and bool(playing) and max(moved_ms) <= still_since_ms


def _still_playing_beside(race: RaceState, player_id: str) -> list[Seat]:
    """The people who are still playing, if this player is done and has a say in the room."""
    seat = race.seat_of(player_id)
    if seat is None or not race.status_of(seat).has_ended or race.is_barred(player_id):
        return []
    return [other for other in race.people if not race.status_of(other).has_ended]


def _require_unfinished(race: RaceState) -> None:
    if race.status is RaceStatus.FINISHED:
        raise ProblemError(Problem.GAME_OVER)
