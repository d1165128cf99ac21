"""Where a race's code leads, through all the rounds and rematches that followed it."""

from contextlib import suppress

from games import models
from games.problems import ProblemError
from games.race import series
from games.race.presentation import Data, present_game
from games.race.state import RaceState, RaceStatus
from games.rooms.queries import FoundGame, find_race


def latest_race(race: RaceState) -> RaceState:
    """A lobby that expired is passed over."""
    codes, code = [], race.next
    while code:
        codes.append(code)
        code = models.Race.objects.filter(pk=code).values_list("next", flat=True).first()
    for code in reversed(codes):
        with suppress(ProblemError):
            return find_race(code)
    return race


def code_for(race: RaceState, viewer_id: str | None) -> str | None:
    """For one who came by a game's public address: None while it would let them into a room."""
    if race.seat_of(viewer_id):
        return race.code
    latest = latest_race(race)
    all_finished = race.status is latest.status is RaceStatus.FINISHED
    awaits_a_round = series.goes_on(latest) and latest.next is None
    return race.code if all_finished and not awaits_a_round else None


def present_public_game(found: FoundGame, viewer_id: str | None) -> Data:
    return present_game(*found, viewer_id) | {"race": code_for(found.race, viewer_id)}
