"""Games alone: starting one, and storing one that was played without the server.

Each raises ProblemError.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from games.archive.writing import archive
from games.deals import choosing
from games.freecell.play import Action
from games.freecell.rules import Rules
from games.limits import UPLOADED_ACTIONS
from games.models import Game, RaceKey
from games.problems import Problem, ProblemError
from games.race.endings import GameEnded, RaceEnded
from games.race.history import Entry, GameHistory, Submission
from games.race.kinds import Kind
from games.race.options import Options
from games.race.seats import Progress
from games.race.state import DealChoice, RaceState
from games.restoring import restore
from games.rooms.creating import create_once, find_by_key, new_race
from games.rooms.queries import FoundGame, game_in, race_of_game
from games.solver.difficulty import Difficulty
from games.store import clock, race_store
from server.accounts.models import Player

# How long after a game's first move its clock may start, if the game is to be timed.
LATEST_START_MS = 2000
# A table goes on with a game that the server has closed under the key of this and the game's id.
CONTINUATION_PREFIX = "after-"


class Upload(NamedTuple):
    key: str
    deal: int
    rules: Rules
    actions: Sequence[Action]
    assisted: bool = False


def start(
    player: Player,
    rules: Rules,
    deal: int | None = None,
    difficulty: Difficulty | None = None,
    *,
    key: str | None = None,
    timed: bool = True,
    age_ms: int = 0,
) -> RaceState:
    """A race of one, whose clock is already running. A key that is known gives its race again.

    `age_ms` is how long ago the game began on the player's table. If the race's clock is too far
    behind that, the game becomes untimed.
    """
    options = Kind.SOLO.options(rules).adjusted(difficulty=difficulty)

    def create() -> RaceState:
        is_timed = timed and age_ms <= LATEST_START_MS
        choice = choosing.typed_or_drawn(options, deal, player.pk)
        race = _started_race(player, options, choice, is_timed)
        race_store.create(race)
        return race

    race = create_once(player, key, Kind.SOLO, create)
    assert race.starts_at is not None, "a solo race has no lobby"
    if race.timed and (not timed or age_ms - (race.now - race.starts_at) > LATEST_START_MS):
        return race_store.change(race.code, RaceState.untime) or race
    return race


def untime(player: Player, game_id: str) -> RaceState:
    """Make the player's ordinary solo game untimed, as a pause does, unless it has ended."""
    race = race_of_game(game_id)
    if race.seat_of(player.pk) is None:
        raise ProblemError(Problem.NOT_SEATED)
    if race.kind is not Kind.SOLO or race.choice.typed_by is None or race.choice.day:
        raise ProblemError(Problem.ALWAYS_TIMED)
    return race_store.change(race.code, RaceState.untime) or race


def continued_games(player: Player) -> set[str]:
    """The ids of the player's games that ran out of time here, but went on as untimed ones."""
    # A range, since SQLite uses no index for LIKE. Keys with another prefix do no harm.
    keys = RaceKey.objects.filter(player=player, key__range=("after", "aftes"))
    return {key.removeprefix(CONTINUATION_PREFIX) for key in keys.values_list("key", flat=True)}


def find(player: Player, name: str) -> RaceState | None:
    """The player's race that has this game id, or this key."""
    with suppress(ProblemError):
        race = race_of_game(name)
        return race if race.seat_of(player.pk) else None
    return find_by_key(player, name) if name.isprintable() and name else None


def upload(player: Player, played: Upload) -> tuple[FoundGame, bool]:
    """Store an ended game as untimed. Returns it, and whether this request ended it.

    If the key's game is still open, the upload is its history. Also raises IllegalMoveError.
    """
    known = find_by_key(player, played.key)
    if known and known.kind is Kind.SOLO and known.finished_at is not None:
        return game_in(known, known.seats[0]), False
    UPLOADED_ACTIONS.require(player.pk, len(played.actions))
    ending = _judge(played)
    options = Kind.SOLO.options(played.rules)
    choice = choosing.typed_or_drawn(options, played.deal, player.pk)
    with transaction.atomic():
        race = create_once(
            player,
            played.key,
            Kind.SOLO,
            lambda: _started_race(player, options, choice, timed=False),
        )
        if race.finished_at is None:
            if (race.deal, race.options.rules) != (played.deal, played.rules):
                raise ProblemError(Problem.KEY_IN_USE)
            race = race_store.change(race.code, RaceState.untime) or race
        if race.status_of(race.seats[0]).has_ended:
            return game_in(race, race.seats[0]), False
        found = _archive(race, played, ending)
    if played.assisted:
        race_store.change(race.code, lambda live: live.assist(player.pk))
    # Should this fail, the archive's result stands all the same, and the worker puts it back.
    restore(Game.objects.filter(pk=found.seat.game_id).defer("history"))
    return found, True


def _started_race(player: Player, options: Options, choice: DealChoice, timed: bool) -> RaceState:
    if not timed:
        # With no clock to beat, the player can study the deal as if they had chosen it.
        choice = replace(choice, typed_by=player.pk)
    race = new_race(player, Kind.SOLO, options, choice, clock.now())
    return replace(race, timed=timed).at(clock.now() + clock.lead_of(race.code)).start()


def _judge(played: Upload) -> Progress:
    """Where the actions lead, if they are legal and end the game."""
    history, progress = GameHistory(played.rules, played.deal), None
    for seq, action in enumerate(played.actions, start=1):
        try:
            play = history.check(Submission(seq, action))
        except ProblemError:
            raise ProblemError(Problem.NOT_A_WHOLE_GAME) from None
        progress = history.progress_after(action, play)
        history.record(Entry(0, action), play)
    if progress is None or not progress.status.has_ended:
        raise ProblemError(Problem.NOT_A_WHOLE_GAME)
    return progress


def _archive(race: RaceState, played: Upload, ending: Progress) -> FoundGame:
    """Store the upload. Actions that the server did not already have get its time."""
    assert race.starts_at is not None, "a solo race has no lobby"
    elapsed_ms = max(0, race.now - race.starts_at)
    history: list[Entry] = []
    stored = race_store.history(race.code, race.seats[0].game_id)
    for entry, action in zip(stored, played.actions, strict=False):
        if entry.action != action:
            break
        history.append(entry)
    history += [Entry(elapsed_ms, action) for action in played.actions[len(history) :]]

    race = race.assist(race.seats[0].player_id) if played.assisted else race
    seat = race.seats[0]
    progress = {seat.game_id: ending._replace(at_ms=elapsed_ms)}
    race = replace(race, progress=progress, finished_at=race.now)
    archive(GameEnded(race, seat, history))
    archive(RaceEnded(race))
    return FoundGame(race, seat, history)
