"""Working out a job's answer. Runs in the solver's process."""

import logging
from functools import cache
from itertools import accumulate

from games.deals.solver_jobs import Finding, Job, Lane, Task
from games.deals.turning import find_turn
from games.freecell.board import Board
from games.freecell.rules import Rules
from games.solver.answers import Answer, Verdict
from games.solver.distances import Line, measure
from games.solver.lines import wins
from games.solver.solver import HINT_NODES, Solver

logger = logging.getLogger(__name__)

# The most positions that one search may hold.
MOST_NODES = {Lane.QUICK: 500_000, Lane.SLOW: 2_000_000, Lane.DISTANCES: 320_000}
# For all the searches of one trace together.
TRACE_NODES = 4_000_000
# What a search still gets once those are spent. Most positions need far fewer.
LEAST_NODES = 20_000


def work_out(job: Job, solver: Solver) -> Finding:
    match job.task:
        case Task.JUDGE:
            answer = solver.solve(job.board, job.rules)
        case Task.HINT:
            answer = solver.shorten(job.board, job.rules, HINT_NODES)
        case Task.PAR:
            answer = solver.shorten(job.board, job.rules)
        case Task.TRACE:
            return _trace(job, solver)
        case Task.MEASURE:
            return _measure(job, solver)
    answer = checked(answer, job.board, job.rules)
    return Finding(answer.verdict, answer.line)


def checked(answer: Answer, board: Board, rules: Rules) -> Answer:
    """The answer, or "unknown" if the rules engine finds that its line does not win."""
    if answer.verdict is Verdict.WINNABLE and not wins(board, rules, answer.line):
        logger.error("The solver's line does not win %s under %s", board, rules)
        return Answer(Verdict.UNKNOWN, nodes=answer.nodes)
    return answer


def _measure(job: Job, solver: Solver) -> Finding:
    def search(board: Board, width: int, moves: int) -> Line:
        return solver.beam(board, job.rules, width, moves)

    onward, par_line = job.known_lines
    distances = measure(job.rules, job.board, job.moves, onward, par_line, search)
    return Finding(Verdict.WINNABLE, distances=distances)


def _trace(job: Job, solver: Solver) -> Finding:
    rules = job.rules
    boards = list(accumulate(job.moves, rules.play, initial=job.board))
    nodes_left = TRACE_NODES

    @cache
    def solve(board: Board) -> Answer:
        nonlocal nodes_left
        budget = min(max(nodes_left // 2, LEAST_NODES), MOST_NODES[Lane.SLOW])
        answer = checked(solver.solve(board, rules, budget), board, rules)
        nodes_left -= answer.nodes
        return answer

    turn = find_turn(len(job.moves), lambda made: solve(boards[made]).verdict)
    if turn.last_winnable is None:
        return Finding(turn.verdict, (), *turn[1:])
    board = boards[turn.last_winnable]
    shorter = checked(solver.shorten(board, rules, HINT_NODES), board, rules)
    return Finding(turn.verdict, shorter.line or solve(board).line, *turn[1:])
