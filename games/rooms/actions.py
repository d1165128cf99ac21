"""Everything that a player can do in a room, apart from playing. Each raises ProblemError."""

from collections.abc import Set
from typing import Any

from msgspec import UNSET, UnsetType

from games import events
from games.archive.reading import person_of
from games.deals import choosing
from games.problems import Problem, ProblemError
from games.race import hosting, lobby, series
from games.race.kinds import Kind
from games.race.options import Options
from games.race.seats import Handicap
from games.race.state import DealChoice, RaceState, RaceStatus
from games.race.visibility import may_follow
from games.rooms.arrival import has_lapsed
from games.rooms.changing import change_lobby, change_race, change_room
from games.rooms.creating import enforce_open_race_limit, new_race, with_generated_names
from games.rooms.queries import current_race, find_race, follow_code, host_seen_elsewhere
from games.rooms.rematches import open_next
from games.store import clock, race_store
from server.accounts.ids import new_id
from server.accounts.models import Player

# A round may end just as someone joins it, and so, in principle, may the one after.
MOST_ROUNDS_TRIED = 3


def create_race(host: Player, options: Options, deal: int | None = None) -> RaceState:
    """Open a new room's first lobby."""
    if options.rated and (deal or options.rules_out_rating):
        raise ProblemError(Problem.CANNOT_BE_RATED)
    choice = choosing.typed_or_drawn(options, deal, host.pk)
    race = new_race(host, Kind.FRIENDS, options, choice, clock.now())
    race_store.create(race)
    return race


def join(code: str, player: Player) -> RaceState:
    """Take a seat in the room's current race, or during a series a place in its next round."""
    race = follow_code(code)
    seat = race.seat_of(player.pk)
    if seat and not race.status_of(seat).has_ended:
        return race
    if not may_follow(race, player.pk):
        raise ProblemError(Problem.RACE_STARTED)
    race = current_race(race, player.pk)
    for _ in range(MOST_ROUNDS_TRIED):
        if _awaits_next_round(race):
            race = open_next(race)
        race = _take_place(race, player)
        # If the round has ended meanwhile, the next may have opened without this player.
        if not race.is_series or not _awaits_next_round(race := find_race(race.code)):
            return race
    raise ProblemError(Problem.UNAVAILABLE)


def rematch(code: str, player: Player) -> RaceState:
    """Take a seat in the room's next race, and open that if nobody has yet.

    After a round this is the next one, and after the last round a new series.
    """
    race = find_race(code)
    race.require_ended(player.pk)
    require_admission(race, player)
    if race.is_series and race.status is not RaceStatus.FINISHED:
        raise ProblemError(Problem.ROUND_GOES_ON)
    current = current_race(race, player.pk)
    if current.code == race.code or current.status is RaceStatus.FINISHED:
        current = open_next(current, person_of(player))
    return _take_place(current, player)


def require_admission(race: RaceState, player: Player) -> None:
    """Refuse a player who is barred from the race's room, or whom a lock or a feature keeps out."""
    room = current_race(race, player.pk).room
    if room and (player.pk in room.barred or not race.has_place_for(player.pk)):
        room.require_open_to(player.pk)
    if room and room.code:
        events.admission_asked.send(RaceState, room_code=room.code, player_id=player.pk)


def leave(code: str, player: Player) -> RaceState:
    race = find_race(code)
    store = change_room if race.host == player.pk else change_race
    return store(race, lambda live: lobby.depart(live, player.pk))


def start(code: str, player: Player) -> RaceState:
    return change_race(find_race(code), lambda race: hosting.start(race, player.pk))


def configure(
    code: str, host: Player, deal: int | UnsetType | None = UNSET, **options: Any
) -> RaceState:
    """Change a lobby's options. With `deal` None, the server draws one."""

    person, game_id = person_of(host), new_id()

    def change(race: RaceState) -> RaceState:
        hosting.require_host(race, host.pk)
        changed = lobby.set_options(race, race.options.adjusted(**options))
        if changed.options.host_plays != race.options.host_plays:
            changed = lobby.seat_host_as_set(changed, person, game_id)
        return with_generated_names(changed, except_for=host.pk)

    def choose(before: RaceState, race: RaceState) -> DealChoice:
        if deal is UNSET:
            choice = choosing.after_change(before, race)
        else:
            choice = choosing.typed_or_drawn(race.options, deal, host.pk)
            choice = choosing.winnable_for_all(race, choice)
        if options.get("rated") and not lobby.set_deal(race, choice).options.rated:
            raise ProblemError(Problem.CANNOT_BE_RATED)
        return choice

    return change_lobby(find_race(code), change, choose)


def handicap(code: str, host: Player, player_id: str, wanted: Handicap) -> RaceState:
    def change(race: RaceState) -> RaceState:
        hosting.require_host(race, host.pk)
        return lobby.set_handicap(race, player_id, wanted)

    return change_lobby(find_race(code), change)


def remove(code: str, host: Player, player_id: str, *, bar: bool = False) -> RaceState:
    return change_room(find_race(code), lambda r: hosting.remove(r, host.pk, player_id, bar=bar))


def lock(code: str, host: Player, locked: bool) -> RaceState:
    return change_room(find_race(code), lambda race: hosting.lock(race, host.pk, locked))


def hand_over(code: str, host: Player, player_id: str) -> RaceState:
    return change_room(find_race(code), lambda race: hosting.hand_over(race, host.pk, player_id))


def rename(code: str, host: Player, player_id: str, name: str) -> RaceState:
    return change_room(find_race(code), lambda race: hosting.rename(race, host.pk, player_id, name))


def set_ready(code: str, player: Player, is_ready: bool) -> RaceState:
    return change_race(find_race(code), lambda race: lobby.set_ready(race, player.pk, is_ready))


def hold_break(code: str, host: Player, held: bool) -> RaceState:
    return change_race(find_race(code), lambda race: hosting.hold_break(race, host.pk, held))


def call_time(code: str, player: Player) -> RaceState:
    race = change_race(find_race(code), lambda race: hosting.call_time(race, player.pk))
    return find_race(race.code) if race.is_due_to_close else race


def attend(code: str, source: str, here: Set[str], gone: Set[str]) -> RaceState | None:
    """Read a live race. In a lobby, also note who is there and do what that makes due.

    `source` tells one process's sockets from another's. This uses no SQL.
    """
    race = race_store.load(code)
    if race is None or race.status is not RaceStatus.LOBBY:
        return race
    followed = {race.host, *(seat.player_id for seat in race.seats)}
    if followed & (here | gone):
        race_store.note_presence(race, source, followed & here, followed & gone)
    is_host_away = race.now - race.last_seen(race.host) >= hosting.HOST_GRACE_MS
    seen_at = host_seen_elsewhere(race) if is_host_away else race.now
    return race_store.change(
        code, lambda live: hosting.end_break_if_due(hosting.replace_absent_host(live, seen_at))
    )


def keep_seat(code: str, player_id: str) -> RaceState:
    """Count a player who is reading another page as present. Returns the room's current race."""
    race = current_race(follow_code(code), player_id)
    if has_lapsed(race):
        raise ProblemError(Problem.RACE_EXPIRED)
    if race.status is RaceStatus.LOBBY and race.seat_of(player_id):
        return attend(race.code, "page", {player_id}, set()) or race
    return race


def _awaits_next_round(race: RaceState) -> bool:
    return race.status is RaceStatus.FINISHED and series.goes_on(race)


def _take_place(race: RaceState, player: Player) -> RaceState:
    if race.has_place_for(player.pk):
        return race
    require_admission(race, player)
    enforce_open_race_limit(player.pk)
    person, game_id = person_of(player), new_id()

    def admit(live: RaceState) -> RaceState:
        return with_generated_names(lobby.admit(live, person, game_id))

    try:
        return change_lobby(race, admit)
    except ProblemError as refusal:
        if refusal.problem not in (Problem.NOT_PROVEN, Problem.SOLVER_AWAY, Problem.SOLVER_BUSY):
            raise
    # The host has typed a deal that is not proven winnable with this player's earlier handicap.
    return change_lobby(race, lambda live: lobby.set_handicap(admit(live), person.id, Handicap()))
