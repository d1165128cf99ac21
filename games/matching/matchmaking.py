"""Turning those who wait into races. Any process may do it, and may die at any point."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.archive.reading import person_of
from games.deals import choosing
from games.matching import queue
from games.matching.grouping import due_groups
from games.race import lobby
from games.race.kinds import Kind
from games.race.options import Options
from games.race.state import RaceState
from games.rooms.creating import first_lobby, with_new_code
from games.store import clock, race_store
from server.accounts.ids import new_id
from server.accounts.models import Player

# Time for a slow phone to load the room, and no long wait for a stranger who has walked away.
OPTIONS = Options(countdown_s=8, time_limit_s=600, rated=True)


def match_waiting() -> None:
    if not queue.take_turn():
        return
    try:
        for race in queue.formed():
            _start(race)
        for group in _groups():
            race = lobby_for(group)
            # If someone has just left, the others are grouped afresh next time.
            if queue.form(race):
                _start(race)
    finally:
        queue.end_turn()


def lobby_for(group: Sequence[Player]) -> RaceState:
    """A lobby for the group, with its code reserved but not yet in Redis."""
    first, *others = group
    race = first_lobby(first, Kind.FRIENDS, OPTIONS, choosing.draw(OPTIONS), clock.now())
    for player in others:
        race = lobby.admit(race, person_of(player), new_id())
    return with_new_code(replace(race, room=replace(lobby.room_of(race), is_hosted=False)))


def _groups() -> list[list[Player]]:
    waited_ms = queue.waited_ms()
    if not due_groups(waited_ms):
        return []
    # A guest who has signed in meanwhile, in another tab, must not be matched with themselves.
    players = Player.objects.filter(is_active=True, merged_into=None).in_bulk(list(waited_ms))
    groups = due_groups({player_id: waited_ms[player_id] for player_id in players})
    return [[players[player_id] for player_id in group] for group in groups]


def _start(formed: RaceState) -> None:
    """Start a group's race. This is harmless to repeat, as a race is created only once."""
    race = formed.at(clock.now() + clock.lead_of(formed.code)).start()
    race_store.create(race)
    queue.announce(race, until=race.deadline)
