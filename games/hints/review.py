"""Looking back on an ended game."""

from itertools import accumulate
from typing import NamedTuple

from games.deals import solver_queue
from games.deals.proofs import find_proof
from games.deals.solver_jobs import Finding, Job, Task
from games.freecell.board import Board
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.hints.help import offer_as_hint, trace_of
from games.hints.permission import require_permission
from games.problems import Problem, ProblemError
from games.rooms.queries import FoundGame
from games.solver.answers import Verdict


class Space(NamedTuple):
    cells: int
    columns: int


class Review(NamedTuple):
    """What the solver makes of the line that stands after undos."""

    trace: Finding
    line: tuple[Move, ...]
    # Empty if the solver has no line for the deal.
    par_line: tuple[Move, ...]
    # At the deal, and after each move.
    free_space: list[Space]

    @property
    def losing_move(self) -> int | None:
        """The move that lost, from 1. None unless both positions around it are proven."""
        _, _, last_winnable, first_lost = self.trace
        is_pinned = last_winnable is not None and first_lost == last_winnable + 1
        return first_lost if is_pinned else None


def review(game: FoundGame, viewer_id: str | None) -> Review:
    """Review an ended game. Raises ProblemError."""
    race, seat, _ = game
    if not race.status_of(seat).has_ended:
        raise ProblemError(Problem.NOT_ENDED)
    require_permission(game, viewer_id)
    play = game.replay().play
    job = trace_of(play)
    if play.board.is_won:
        trace = Finding(Verdict.WINNABLE, last_winnable=len(job.moves))
    else:
        trace = solver_queue.ask(job)
        offer_as_hint(job, trace)
    proof = find_proof(race.deal, job.rules)
    par_line = proof.line if proof else solver_queue.ask(Job(Task.PAR, job.rules, job.board)).line
    if trace.last_winnable == 0 and par_line:
        trace = trace._replace(line=min(trace.line, par_line, key=len))
    boards = accumulate(job.moves, job.rules.play, initial=job.board)
    return Review(trace, job.moves, par_line, [_space(board, job.rules) for board in boards])


def _space(board: Board, rules: Rules) -> Space:
    return Space(board.cells[: rules.cells].count(None), board.columns.count(()))
