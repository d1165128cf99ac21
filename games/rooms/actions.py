"""Everything that can be done to a race, apart from playing in it. Each raises ProblemError."""

from collections.abc import Callable, Set
from dataclasses import replace
from enum import Enum
from typing import Any

from django.db import IntegrityError

from games import models
from games.archive import writing
from games.deals import choosing
from games.deals.choosing import DealChoice
from games.limits import NEW_RACES
from games.problems import Problem, ProblemError
from games.race import hosting, series
from games.race.codes import new_code
from games.race.options import Options
from games.race.rounds import Person
from games.race.seats import Handicap
from games.race.state import Kind, RaceState, RaceStatus
from games.rooms.queries import find_race
from games.store import clock, race_store
from games.store.player_races import make_room_for_one_more
from server.accounts.models import Player


class Keep(Enum):
    """For a value where None already has a meaning."""

    KEEP = "keep"


def create_race(host: Player, options: Options, deal: int | None = None) -> RaceState:
    if options.rated and (deal or options.open_boards):
        raise ProblemError(Problem.CANNOT_BE_RATED)
    race = reserve(host, Kind.FRIENDS, options, DealChoice.of(host.pk, options, deal), clock.now())
    race_store.create(race)
    return race


def join(code: str, player: Player) -> RaceState:
    if not find_race(code).seat_of(player.pk):
        make_room_for_one_more(player.pk)
    return change(code, lambda race: hosting.admit(race, person_of(player)))


def leave(code: str, player: Player) -> RaceState:
    return change(code, lambda race: hosting.depart(race, player.pk))


def start(code: str, player: Player) -> RaceState:
    return change(code, lambda race: race.start(player.pk))


def configure(
    code: str, player: Player, deal: int | Keep | None = Keep.KEEP, **options: Any
) -> RaceState:
    """Change a lobby's options. With `deal` None, the server draws one."""

    def transition(race: RaceState) -> RaceState:
        changed = race.configure(player.pk, race.options.adjusted(**options))
        if race.round.number > 1 and not series.goes_on(changed):
            raise ProblemError(Problem.SERIES_TOO_SHORT)
        if deal is Keep.KEEP:
            choice = choosing.after_change(race.options, changed)
        else:
            choice = DealChoice.of(player.pk, changed.options, deal)
        changed = settle(choice.dealt_in(changed))
        if options.get("rated") and not changed.options.rated:
            raise ProblemError(Problem.CANNOT_BE_RATED)
        return changed

    return change(code, transition)


def handicap(code: str, host: Player, player_id: str, wanted: Handicap) -> RaceState:
    def transition(race: RaceState) -> RaceState:
        race.require_host(host.pk)
        return settle(hosting.set_handicap(race, player_id, wanted))

    return change(code, transition)


def remove(code: str, host: Player, player_id: str, *, bar: bool = False) -> RaceState:
    race = change(code, lambda race: hosting.remove(race, host.pk, player_id, bar=bar))
    if race.next and race.status is RaceStatus.RACING and player_id in race.door.barred:
        # A rematch can open before its race has finished, and has its own copy of the door.
        race_store.change(race.next, lambda rematch: hosting.keep_out(rematch, player_id))
    return race


def lock(code: str, host: Player, locked: bool) -> RaceState:
    return change(code, lambda race: hosting.lock(race, host.pk, locked))


def hand_over(code: str, host: Player, player_id: str) -> RaceState:
    return change(code, lambda race: hosting.hand_over(race, host.pk, player_id))


def hold_break(code: str, host: Player, held: bool) -> RaceState:
    return change(code, lambda race: hosting.hold_break(race, host.pk, held))


def call_time(code: str, player: Player) -> RaceState:
    return change(code, lambda race: hosting.call_time(race, player.pk))


def attend(code: str, hub_id: str, here: Set[str], gone: Set[str]) -> RaceState | None:
    """Read a live race for a hub, noting who is connected to it if the race is in its lobby."""
    race = race_store.load(code)
    if race is None or race.status is not RaceStatus.LOBBY:
        return race
    seated = {seat.player_id for seat in race.seats}
    if seated & (here | gone):
        race_store.attend(race, hub_id, seated & here, seated & gone)
    return race_store.change(
        code, lambda lobby: hosting.end_break_if_due(lobby.replace_absent_host())
    )


def settle(race: RaceState) -> RaceState:
    """Make the rest of a lobby agree with a change to its rules or its deal."""
    race = choosing.proven_for_all(race)
    race.require_no_bots_on_daily()
    if race.typed_by or race.options.open_boards or race.is_handicapped:
        return replace(race, options=race.options.adjusted(rated=False))
    return race


def reserve(host: Player, kind: Kind, options: Options, choice: DealChoice, now: int) -> RaceState:
    """A new race with its host seated. Raises LimitReachedError."""
    NEW_RACES.require(host.pk)
    make_room_for_one_more(host.pk)
    return reserve_unasked(host, kind, options, choice, now)


def reserve_unasked(
    host: Player, kind: Kind, options: Options, choice: DealChoice, now: int
) -> RaceState:
    """As `reserve`, when the race is the server's idea and so not counted against its host."""
    empty = RaceState(
        **choice._asdict(),
        code="",
        kind=kind,
        options=options,
        host=host.pk,
        created_at=now,
        now=now,
    )
    return with_new_code(hosting.admit(empty, person_of(host)))


def with_new_code(race: RaceState) -> RaceState:
    """One that the race's SQL row now holds for good."""
    race = replace(race, code=new_code())
    try:
        writing.insert_race(race)
    except IntegrityError:
        if not models.Race.objects.filter(pk=race.code).exists():
            raise
        return with_new_code(race)
    return race


def change(code: str, transition: Callable[[RaceState], RaceState]) -> RaceState:
    race = find_race(code)
    # An archived race is finished, so the transition can only refuse or change nothing.
    return race_store.change(race.code, transition) or transition(race)


def person_of(player: Player) -> Person:
    return Person(player.pk, player.name, player.is_account)
