"""Looking back on an ended game."""

from itertools import accumulate
from typing import NamedTuple

from games.archive import writing
from games.deals import solver_queue
from games.deals.proofs import find_proof
from games.deals.solver_jobs import Finding, Job, Task
from games.freecell.board import Board
from games.freecell.deals import deal
from games.freecell.rules import Rules
from games.hints.help import offer_as_hint, trace_of
from games.hints.permission import require_permission
from games.problems import Problem, ProblemError
from games.rooms.queries import FoundGame
from games.solver.answers import Verdict
from games.solver.distances import Distances, Line


class Space(NamedTuple):
    cells: int
    columns: int


class Review(NamedTuple):
    """What the solver makes of the line that stands after undos."""

    trace: Finding
    line: Line
    # Empty if the solver has no line for the deal.
    par_line: Line
    # At the deal, and after each move.
    free_space: list[Space]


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
    if par_line and not proof and job.rules == race.options.rules:
        writing.add_par(race, len(par_line))
    if trace.last_winnable == 0 and par_line:
        trace = trace._replace(line=min(trace.line, par_line, key=len))
    boards = accumulate(job.moves, job.rules.play, initial=job.board)
    return Review(trace, job.moves, par_line, [_space(board, job.rules) for board in boards])


def distances_in(game: FoundGame, reviewed: Review) -> Distances:
    """Measure a reviewed game for as long as it was winnable. Raises ProblemError."""
    trace, par_line = reviewed.trace, reviewed.par_line
    if trace.last_winnable is None:
        return Distances(((0, len(par_line)),) if par_line else ())
    played, known_lines = reviewed.line[: trace.last_winnable], (trace.line, par_line)
    job = Job(Task.MEASURE, game.seat.rules, deal(game.race.deal), played, known_lines)
    return solver_queue.ask(job).distances


def _space(board: Board, rules: Rules) -> Space:
    return Space(board.cells[: rules.cells].count(None), board.columns.count(()))
