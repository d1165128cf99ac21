"""Entering a tournament, and the one attempt at each of its deals. Each raises ProblemError.

The caller has the tournament from `find_tournament`, which has checked that the player may see it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import IntegrityError, transaction
from msgspec.structs import replace

from games.deals import days
from games.freecell.rules import Rules, Variant
from games.models import Game
from games.problems import Problem, ProblemError
from games.race.calendar import to_datetime, to_milliseconds
from games.race.kinds import Kind
from games.race.options import Options
from games.race.seats import GameStatus
from games.race.state import RaceState
from games.rooms.creating import first_lobby, new_race
from games.rooms.queries import find_race
from games.store import clock, endings, race_store
from games.tournaments.models import Attempt, Tournament, TournamentEntry, TournamentStatus
from games.tournaments.queries import find_tournament
from server.accounts.models import Player


class OwnDeal(NamedTuple):
    """How one deal stands for one player. With the defaults, they have not begun it."""

    position: int
    status: GameStatus | None = None
    code: str = ""
    time_ms: int | None = None
    progress: int = 0
    flagged: bool = False
    voided: bool = False

    @property
    def is_playable(self) -> bool:
        return self.status is None or not self.status.has_ended


def enter(tournament: Tournament, player: Player) -> None:
    """Count the player as an entrant before they play. Harmless to repeat."""
    if tournament.status_at(days.now()) is TournamentStatus.FINISHED:
        raise ProblemError(Problem.TOURNAMENT_OVER)
    with _writing(tournament, player):
        _add_entry(tournament, player)


def attempt(tournament: Tournament, position: int, player: Player) -> RaceState:
    """The player's one attempt at a deal, started now if it has not been."""
    require_deal(tournament, position)
    with _writing(tournament, player):
        earlier = tournament.attempts.filter(position=position, player=player).first()
        if earlier is None:
            return _begin(tournament, position, player)
    try:
        return find_race(earlier.race_id)
    except ProblemError:
        return _revive(tournament, earlier, player)


def read_position(text: str) -> int:
    """A deal's position as an address spells it, or 0, which no deal has."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 4 else 0


def require_deal(tournament: Tournament, position: int) -> None:
    if not 1 <= position <= tournament.deal_count:
        raise ProblemError(Problem.NO_SUCH_TOURNAMENT_DEAL)


def own_deals(tournament: Tournament, player_id: str | None) -> list[OwnDeal]:
    """Every deal of the tournament, with what the player has made of it."""
    deals = {each: OwnDeal(each) for each in range(1, tournament.deal_count + 1)}
    if player_id is None:
        return [*deals.values()]
    begun = tournament.attempts.filter(player=player_id).select_related("race")
    attempts = {each.race_id: each for each in begun}
    games = Game.objects.filter(race__in=attempts).defer("board", "history")
    for game in games:
        position, status = attempts.pop(game.race_id).position, GameStatus(game.status)
        stored = game.time_ms, game.progress or 0, game.flagged, game.voided
        deals[position] = OwnDeal(position, status, game.race_id, *stored)
    for race in race_store.load_many([*attempts]):
        position, seat = attempts.pop(race.code).position, race.seats[0]
        result = race.time_of(seat), race.percent_of(seat), race.is_flagged(seat)
        deals[position] = OwnDeal(position, race.status_of(seat), race.code, *result)
    for lost in attempts.values():
        status = GameStatus.PLAYING if _is_in_time(tournament, lost) else GameStatus.TIMED_OUT
        deals[lost.position] = OwnDeal(lost.position, status)
    return [*deals.values()]


def next_deal(deals: list[OwnDeal]) -> OwnDeal | None:
    """The deal to play now: one whose clock is running, or else the first that is left."""
    playable = (deal for deal in deals if deal.is_playable)
    return min(playable, key=lambda deal: deal.status is None, default=None)


@contextmanager
def _writing(tournament: Tournament, player: Player) -> Iterator[None]:
    """A transaction in which a second press, another device or a merge has to wait its turn."""
    try:
        with transaction.atomic():
            player.lock()
            if not player.is_active:
                raise ProblemError(Problem.NOT_SIGNED_IN)
            yield
    except IntegrityError:
        find_tournament(tournament.pk, player.pk)  # It may just have been deleted.
        raise


def _add_entry(tournament: Tournament, player: Player) -> None:
    TournamentEntry.objects.bulk_create(
        [TournamentEntry(tournament=tournament, player=player)], ignore_conflicts=True
    )


def _options_of(tournament: Tournament) -> Options:
    options = Kind.TOURNAMENT.options(Rules(Variant(tournament.variant)))
    return options.adjusted(time_limit_s=tournament.time_limit_s)


def _begin(tournament: Tournament, position: int, player: Player) -> RaceState:
    """Start the game. Redis is written before SQL commits, so no attempt is without its race."""
    now = clock.now()
    match tournament.status_at(to_datetime(now)):
        case TournamentStatus.UPCOMING:
            raise ProblemError(Problem.TOURNAMENT_UPCOMING)
        case TournamentStatus.FINISHED:
            raise ProblemError(Problem.TOURNAMENT_OVER)
    choice = tournament.choice_of(position)
    race = new_race(player, Kind.TOURNAMENT, _options_of(tournament), choice, now).start()
    _add_entry(tournament, player)
    tournament.attempts.create(
        position=position, player=player, race_id=race.code, game_id=race.seats[0].game_id
    )
    race_store.create(race)
    return race


def _revive(tournament: Tournament, lost: Attempt, player: Player) -> RaceState:
    """Put back a game that Redis has lost, at its deal and with its clock as it has run.

    That gives nothing that a restart would not, so it is still the one attempt.
    """
    # An ending that has been set aside may be this game's, and must not be overtaken.
    if not _is_in_time(tournament, lost) or endings.count_set_aside():
        raise ProblemError(Problem.RACE_LOST)
    choice, began = tournament.choice_of(lost.position), to_milliseconds(lost.race.created_at)
    race = first_lobby(player, Kind.TOURNAMENT, _options_of(tournament), choice, began)
    seat = replace(race.seats[0], game_id=lost.game_id)
    revived = replace(race, code=lost.race_id, seats=(seat,))
    race_store.create(revived.at(began + clock.lead_of(lost.race_id)).start())
    return find_race(lost.race_id)


def _is_in_time(tournament: Tournament, attempt: Attempt) -> bool:
    now = days.now()
    elapsed_s = (now - attempt.race.created_at).total_seconds()
    return now < tournament.ends_at and elapsed_s < tournament.time_limit_s
