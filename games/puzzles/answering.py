"""Judging a player's answer to one of their puzzles. Each raises ProblemError."""

from enum import StrEnum

from django.utils import timezone

from games.deals import solver_queue
from games.deals.solver_jobs import Job, Task
from games.freecell.board import Board
from games.freecell.notation import Move
from games.problems import Problem, ProblemError
from games.puzzles.models import Puzzle
from games.puzzles.offering import REST, Position, position_of
from games.solver.answers import Verdict
from server.accounts.ids import is_id
from server.accounts.models import Player


class Judgement(StrEnum):
    SOLVED = "solved"
    # The move keeps the win, but came after a miss, so the puzzle will come back.
    RIGHT_AT_LAST = "right_at_last"
    LOSES = "loses"
    # As when a card goes from one cell to another.
    CHANGES_NOTHING = "changes_nothing"
    # The solver reached its limit. That is no miss.
    UNKNOWN = "unknown"


def answer(player: Player, game_id: str, move: Move) -> Judgement:
    """Judge a move in the puzzle's position. Also raises IllegalMoveError."""
    position = position_of(_find(player, game_id), player)
    before, after = position.play.board, position.play.move(move).board
    if _in_any_order(before) == _in_any_order(after):
        return Judgement.CHANGES_NOTHING
    match _verdict_on(position, after):
        case Verdict.UNKNOWN:
            return Judgement.UNKNOWN
        case Verdict.LOST:
            _miss(game_id)
            return Judgement.LOSES
    is_solved = Puzzle.objects.filter(pk=game_id, is_missed=False).update(due_at=None)
    return Judgement.SOLVED if is_solved else Judgement.RIGHT_AT_LAST


def reveal(player: Player, game_id: str) -> Position:
    """Return the position with its puzzle, whose answer the player is now to see."""
    position = position_of(_find(player, game_id), player)
    _miss(game_id)
    return position


def skip(player: Player, game_id: str) -> None:
    _miss(_find(player, game_id).pk)


def _find(player: Player, game_id: str) -> Puzzle:
    own = Puzzle.objects.filter(game__player=player, moves_before__isnull=False)
    if is_id(game_id) and (found := own.filter(pk=game_id).first()):
        return found
    raise ProblemError(Problem.NO_SUCH_PUZZLE)


def _miss(game_id: str) -> None:
    unsolved = Puzzle.objects.filter(pk=game_id).exclude(due_at=None)
    unsolved.update(is_missed=True, due_at=timezone.now() + REST)


def _verdict_on(position: Position, board: Board) -> Verdict:
    """Ask the solver, unless the review has proven it. A trace of no moves searches further."""
    play = position.play
    proven = {
        _in_any_order(play.move(position.losing_move).board): Verdict.LOST,
        _in_any_order(play.move(Move.parse(position.puzzle.saving_move)).board): Verdict.WINNABLE,
    }
    verdict = proven.get(_in_any_order(board), Verdict.UNKNOWN)
    for task in Task.JUDGE, Task.TRACE:
        if verdict is Verdict.UNKNOWN:
            verdict = solver_queue.ask(Job(task, play.rules, board)).verdict
    return verdict


def _in_any_order(board: Board) -> object:
    return frozenset(board.columns), frozenset(board.cells)
