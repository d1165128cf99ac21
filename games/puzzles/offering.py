"""Finding the puzzle that a player gets next. Each raises ProblemError.

Games are examined only when their player asks for a puzzle, and the latest first.
"""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.deals import solver_queue
from games.deals.sealed import secret_days_for
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.play import Action, ActionType, Play, line_of
from games.hints.help import trace_of
from games.hints.permission import require_permission
from games.models import UNSEALED
from games.problems import ProblemError
from games.puzzles.models import Puzzle
from games.race.seats import GameStatus
from games.rooms.queries import FoundGame
from games.rooms.viewing import find_game
from server.accounts.models import Player
from server.accounts.signals import player_erased

# A missed or skipped puzzle waits so long, unless there is no other.
REST = timedelta(minutes=10)
EXAMINED_AT_ONCE = 3
# Games that are closed to the player just now are passed over, but only so many in one request.
MOST_LOOKED_AT = 20


class Position(NamedTuple):
    puzzle: Puzzle
    game: FoundGame
    play: Play
    losing_move: Move


class Offer(NamedTuple):
    position: Position | None
    # There are games left to examine, so asking again may bring a puzzle.
    is_looking: bool = False


def offer_next(player: Player) -> Offer:
    """Return a puzzle that is due, or else a new one, or else the one that has rested longest."""
    if position := _first_open(_unsolved(player).filter(due_at__lte=timezone.now()), player):
        return Offer(position)
    examined = _examine_games(player)
    if position := _first_open((each for each in examined if each.due_at), player):
        return Offer(position)
    if len(examined) == EXAMINED_AT_ONCE:
        return Offer(None, is_looking=True)
    return Offer(_first_open(_unsolved(player)[:MOST_LOOKED_AT], player))


def position_of(puzzle: Puzzle, player: Player) -> Position:
    """Return the puzzle's position, if the player may have the solver's help with its game now."""
    game = _open_game(puzzle.game_id, player)
    *before, losing_move = line_of(e.action for e in game.history)[: (puzzle.moves_before or 0) + 1]
    start = Play(game.seat.rules, deal(game.race.deal))
    play = start.apply_all(Action(ActionType.MOVE, move) for move in before)
    return Position(puzzle, game, play, losing_move)


def counts_of(player: Player) -> dict[str, int]:
    return _puzzles_of(player).aggregate(
        solved=Count("pk", filter=Q(due_at=None)), waiting=Count("due_at")
    )


def puzzles_to_download(player: Player) -> list[Any]:
    return [*_puzzles_of(player).order_by("pk").values("game", "moves_before", "due_at")]


@receiver(player_erased)
def delete_puzzles(player: Player, **kwargs: Any) -> None:
    Puzzle.objects.filter(game__player=player).delete()


def _puzzles_of(player: Player) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(game__player=player, moves_before__isnull=False)


def _unsolved(player: Player) -> QuerySet[Puzzle]:
    return _puzzles_of(player).exclude(due_at=None).order_by("due_at")


def _first_open(puzzles: Iterable[Puzzle], player: Player) -> Position | None:
    for puzzle in puzzles:
        try:
            position = position_of(puzzle, player)
        except ProblemError:
            continue
        Puzzle.objects.filter(pk=puzzle.pk).update(is_missed=False)
        return position
    return None


def _examine_games(player: Player) -> list[Puzzle]:
    """Have the solver look at a few more games, until one of them makes a puzzle."""
    lost = player.games.filter(UNSEALED, moves__gt=0, history__isnull=False, puzzle=None)
    lost = lost.exclude(status=GameStatus.WON).exclude(day__in=secret_days_for(player.pk))
    examined: list[Puzzle] = []
    for game_id in lost.order_by("-started_at").values_list("pk", flat=True)[:MOST_LOOKED_AT]:
        try:
            game = _open_game(game_id, player)
        except ProblemError:
            continue
        examined.append(_examine(game))
        if examined[-1].due_at or len(examined) == EXAMINED_AT_ONCE:
            break
    return examined


def _examine(game: FoundGame) -> Puzzle:
    trace, found = solver_queue.ask(trace_of(game.replay().play)), {}
    if trace.losing_move:
        found = {
            "moves_before": trace.last_winnable,
            "saving_move": str(trace.line[0]),
            "due_at": timezone.now(),
        }
    return Puzzle.objects.get_or_create(found, game_id=game.seat.game_id)[0]


def _open_game(game_id: str, player: Player) -> FoundGame:
    game = find_game(game_id, player.pk)
    require_permission(game, player.pk)
    return game
