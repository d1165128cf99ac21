"""Stores a change to a race. Each function raises ProblemError.

Use `change_lobby` if the deal may have to change too, `change_room` if the host, the lock, the
bars or the given names may, and otherwise `change_race`.

A change is a pure function from `games.race`. It may be applied more than once, so whatever it
needs from SQL, the pool or the solver is fetched first.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from django.db import transaction
from django.dispatch import receiver

from games import events, models
from games.archive import writing
from games.deals import choosing
from games.problems import Problem, ProblemError
from games.race import hosting, lobby
from games.race.state import DealChoice, RaceState
from games.rooms.queries import current_race, find_race, newest_codes
from games.store import race_store

Change: TypeAlias = Callable[[RaceState], RaceState]
# Given a lobby before and after a change, it returns the deal that the lobby is to have.
ChooseDeal: TypeAlias = Callable[[RaceState, RaceState], DealChoice]

MOST_DEALS_CHOSEN = 5
# A rematch can open while earlier races go on, and each of those has a copy of the room.
MOST_RACES_UPDATED = 5


class _DealOutdatedError(Exception):
    """The lobby changed while its deal was being chosen, in a way that matters to the choice."""


def change_race(race: RaceState, change: Change) -> RaceState:
    # An archived race has finished, so the change can only refuse or change nothing.
    return race_store.change(race.code, change) or change(race)


def change_lobby(
    race: RaceState, change: Change, choose: ChooseDeal = choosing.after_change
) -> RaceState:
    """Apply a change after which the lobby may need another deal."""
    for _ in range(MOST_DEALS_CHOSEN):
        expected = change(race)
        choice, demands = choose(race, expected), choosing.demands_of(expected)
        with suppress(_DealOutdatedError):
            return change_race(race, partial(_change_and_deal, change, demands, choice))
        race = find_race(race.code)
    raise ProblemError(Problem.UNAVAILABLE)


def change_room(race: RaceState, change: Change) -> RaceState:
    """Apply a change to what the host has ruled, which holds for all the room's races."""
    if race.room_code is None:
        return change_race(race, change)
    with transaction.atomic():
        lock_room(race)
        current = current_race(find_race(race.code), viewer_id=None)
        if current.code == race.code:
            changed = change_race(current, change)
        else:
            rulings = lobby.room_of(current)
            changed = change_race(race, lambda old: change(hosting.apply_rulings(old, rulings)))
        copy_rulings = partial(hosting.apply_rulings, room=lobby.room_of(changed))
        for code in newest_codes(race.room_code)[:MOST_RACES_UPDATED]:
            if code != race.code:
                race_store.change(code, copy_rulings)
        newest = changed if current.code == race.code else copy_rulings(current)
        writing.save_room(lobby.room_of(newest))
    return changed


def lock_room(race: RaceState) -> None:
    """Keep others from changing the race's room in SQL, until this transaction ends."""
    models.Room.objects.select_for_update().filter(pk=race.room_code).first()


@receiver(events.race_ended)
def save_room_after_race(race: RaceState, **kwargs: Any) -> None:
    """Put the room into SQL as it is now, since Redis will drop the race that has its copy."""
    if race.room_code and race.next is None:
        with transaction.atomic():
            lock_room(race)
            writing.save_room(lobby.room_of(current_race(find_race(race.code), viewer_id=None)))


def _change_and_deal(
    change: Change, demands: object, choice: DealChoice, race: RaceState
) -> RaceState:
    changed = change(race)
    if choosing.demands_of(changed) != demands:
        raise _DealOutdatedError
    return lobby.set_deal(changed, choice) if changed.starts_at is None else changed
