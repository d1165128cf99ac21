"""Starting a race against ghosts, and inviting others to one. Each raises ProblemError."""

from django.db import transaction
from msgspec.structs import replace

from games import models
from games.deals import choosing
from games.deals.sealed import is_sealed, refusal_for, secret_day_of
from games.freecell.rules import Rules
from games.problems import Problem, ProblemError
from games.race.kinds import Kind
from games.race.state import RaceState
from games.rooms.actions import require_admission
from games.rooms.creating import new_race
from games.rooms.queries import FoundGame, find_race
from games.rooms.viewing import find_game
from games.store import clock, race_store
from games.store.player_races import unfinished_races
from server.accounts.models import Player


def race_game(game_id: str, player: Player) -> RaceState:
    race, seat, _ = _find_win(game_id, player)
    if race.choice.seal and is_sealed(race):
        # The new race would be an ordinary one, and so tell everyone the sealed game's number.
        raise ProblemError(Problem.NO_GHOST_RACE_YET)
    return _start_ghost_race(player, race, seat.rules, game_id)


def take_challenge(challenge: models.Challenge, player: Player) -> RaceState:
    """Race a challenge's ghost. Its maker has allowed that, even while its own race goes on."""
    game = challenge.game
    return _start_ghost_race(player, find_race(game.race_id), game.rules, game.pk)


def race_late(code: str, player: Player) -> RaceState:
    """Race the ghosts of everyone in a race that has begun."""
    race = find_race(code)
    if race.starts_at is None:
        raise ProblemError(Problem.NOT_STARTED)
    if is_sealed(race):
        raise refusal_for(race)
    if race.seat_of(player.pk):
        race.require_ended(player.pk)
    # The result is listed under the race's own, so the room's bars and lock apply.
    require_admission(race, player)
    return _start_ghost_race(player, race, race.options.rules, None)


def make_challenge(game_id: str, player: Player) -> models.Challenge:
    race, seat, _ = _find_win(game_id, player)
    if seat.player_id != player.pk:
        raise ProblemError(Problem.NOT_SEATED)
    if is_sealed(race):
        raise refusal_for(race)
    if not models.Game.objects.filter(pk=game_id).exists():
        # The archive is a moment behind.
        raise ProblemError(Problem.UNAVAILABLE)
    challenge, _ = models.Challenge.objects.get_or_create(game_id=game_id)
    return challenge


def _find_win(game_id: str, player: Player) -> FoundGame:
    found = find_game(game_id, player.pk)
    if found.race.time_of(found.seat) is None or found.seat.voided:
        raise ProblemError(Problem.NOT_A_WIN)
    return found


@transaction.atomic
def _start_ghost_race(
    player: Player, source: RaceState, rules: Rules, game_id: str | None
) -> RaceState:
    # Going back to the link, or pressing twice, must not start the clock afresh.
    player.lock()
    chases = models.Chase.objects.filter(source=source.code, game_id=game_id or "")
    for race in unfinished_races(player.pk, Kind.GHOST):
        if chases.filter(race=race.code).exists():
            return race
    # Whoever comes early must not see the cards before all of the race's own players have.
    last_start = (source.starts_at or 0) + max(seat.delay_ms for seat in source.seats)
    wait_s = -(-max(0, last_start - source.now) // 1000) if source.next_opening else 0
    options = Kind.GHOST.options(rules)
    options = options.adjusted(countdown_s=max(options.countdown_s, wait_s))
    # Its ghosts lead to their race, so it is no more public than that.
    options = options.adjusted(unlisted=source.options.unlisted)
    choice = choosing.describe(source.deal, rules, secret_day_of(source.deal))
    race = new_race(player, Kind.GHOST, options, choice, clock.now())
    # Whoever races a handicapped ghost gets its cells.
    race = race.with_seat(race.seats[0], replace(race.seats[0], rules=rules)).start()
    models.Chase.objects.create(race_id=race.code, source_id=source.code, game_id=game_id or "")
    race_store.create(race)
    return race
