"""Joining a series at any moment, and going on to its next round. Each raises ProblemError."""

from games.race import hosting, series
from games.race.state import RaceState, RaceStatus
from games.rooms import actions, rematches
from games.rooms.queries import find_race
from games.series.queries import latest_round
from server.accounts.models import Player


def join(code: str, player: Player) -> RaceState:
    """Take a seat in a race. In a series that is its current round, or a place in the next."""
    race = latest_round(find_race(code))
    if not race.is_series:
        return actions.join(race.code, player)
    person = actions.person_of(player)
    while True:
        if race.status is RaceStatus.FINISHED and series.goes_on(race):
            race = find_race(rematches.successor_of(race))
        actions.change(race.code, lambda live: hosting.admit_to_series(live, person))
        # Had the round ended a moment ago, its successor would not have heard of this player.
        race = find_race(race.code)
        if race.status is not RaceStatus.FINISHED or not series.goes_on(race):
            return race


def advance(ended: RaceState) -> None:
    """Open the break that follows a round. Harmless to repeat."""
    if series.goes_on(ended):
        # Read afresh, since an ending may be late, and lacks whoever has joined since.
        race = find_race(ended.code)
        if race.next is None:
            rematches.successor_of(race)
