"""Who may have the solver's help with a game. Each raises ProblemError."""

from typing import NamedTuple

from games.deals.sealed import secret_day_of, winners_among
from games.problems import Problem, ProblemError
from games.race.state import Kind, RaceState
from games.rooms.queries import FoundGame
from games.store import race_store
from games.store.player_races import unfinished_races


class HelpPermission(NamedTuple):
    """Leave to help, on condition that the player's games in these races are marked."""

    player_id: str | None
    races: list[RaceState]

    def mark_assisted(self) -> None:
        if player_id := self.player_id:
            for race in self.races:
                race_store.change(race.code, lambda live: live.assist(player_id))


def require_permission(game: FoundGame, player_id: str | None) -> HelpPermission:
    """For the player's own solo game, or for practice on any ended game that they may see."""
    race, seat, _ = game
    has_ended = race.status_of(seat).has_ended
    if not has_ended and seat.player_id != player_id:
        raise ProblemError(Problem.NOT_ENDED)
    if not has_ended and not _allows_help(race):
        raise ProblemError(Problem.NO_HELP_WHEN_TIMED)
    day = secret_day_of(race.deal)
    if day and not winners_among({player_id}, day.isoformat()):
        raise ProblemError(Problem.DAILY_HIDDEN)

    in_play = _unassisted_races_on(race.deal, player_id) if player_id else []
    # A look at an old game must not cost a current one its place on the boards unawares.
    if in_play and (has_ended or not all(map(_allows_help, in_play))):
        raise ProblemError(Problem.DEAL_IN_PLAY)
    return HelpPermission(player_id, in_play)


def _allows_help(race: RaceState) -> bool:
    """An ordinary solo deal, which is seen before its clock starts, or practice on a daily."""
    return race.kind is Kind.SOLO and (race.typed_by is not None or race.day is not None)


def _unassisted_races_on(deal: int, player_id: str) -> list[RaceState]:
    """Not those still to start, unless they know the deal: a refusal would betray it."""
    return [
        race
        for race in unfinished_races(player_id, *Kind)
        if race.deal == deal
        if race.is_revealed or (race.starts_at and race.typed_by == player_id)
        if (seat := race.seat_of(player_id)) and not seat.assisted
    ]
