"""Finding races and games, live or long past. Each raises ProblemError."""

from typing import NamedTuple

from games import models
from games.archive import reading
from games.deals.sealed import unseal
from games.problems import Problem, ProblemError
from games.race.codes import read_code
from games.race.history import Entry, GameHistory
from games.race.seats import Seat
from games.race.state import Kind, RaceState
from games.race.visibility import sight_of
from games.store import race_store
from server.accounts.ids import is_id


class FoundGame(NamedTuple):
    race: RaceState
    seat: Seat
    history: list[Entry]

    def replay(self) -> GameHistory:
        """Play the history through, which takes a tenth of a second for the longest."""
        return GameHistory(self.seat.rules, self.race.deal, self.history)


def find_race(typed_code: str) -> RaceState:
    code = read_code(typed_code)
    if code is None:
        raise ProblemError(Problem.NO_SUCH_RACE)
    return race_store.load(code) or reading.race(code)


def race_of_game(game_id: str) -> RaceState:
    code = is_id(game_id) and (race_store.code_of_game(game_id) or reading.code_of_game(game_id))
    if not code:
        raise ProblemError(Problem.NO_SUCH_GAME)
    return find_race(code)


def find_game(game_id: str, viewer_id: str | None) -> FoundGame:
    race = unseal(race_of_game(game_id), {viewer_id})
    seat = next((seat for seat in race.seats if seat.game_id == game_id), None)
    if seat is None:
        raise ProblemError(Problem.NO_SUCH_GAME)
    require_sight(race, seat, viewer_id)
    return found_in(race, seat)


def require_sight(race: RaceState, seat: Seat, viewer_id: str | None) -> None:
    if not sight_of(race, viewer_id).cards_of(seat):
        is_daily = race.day and not race.day_is_over and viewer_id not in race.day_winners
        raise ProblemError(Problem.DAILY_HIDDEN if is_daily else Problem.MOVES_HIDDEN)
    if race.kind is Kind.GHOST and seat.player_id != viewer_id:
        # A latecomer's line is an answer to the race that they chased, which may still be on.
        source = find_race(models.Chase.objects.get(race=race.code).source_id)
        if not sight_of(unseal(source, {viewer_id}), viewer_id).all_cards:
            raise ProblemError(Problem.MOVES_HIDDEN)


def found_in(race: RaceState, seat: Seat) -> FoundGame:
    """The caller has checked that its viewer may see it."""
    return FoundGame(race, seat, race_store.history(seat.game_id) or reading.history(seat.game_id))


def seats_before(race: RaceState) -> tuple[Seat, ...]:
    """Those of the race that this is the rematch of."""
    return next((previous.seats for previous in races_before(race, 1)), ())


def races_before(race: RaceState, most: int) -> list[RaceState]:
    """The rounds or rematches that led to this one, latest first."""
    previous = models.Race.objects.filter(next=race.code).values_list("code", flat=True).first()
    if previous is None or most == 0:
        return []
    found = find_race(previous)
    return [found, *races_before(found, most - 1)]
