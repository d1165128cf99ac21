"""The solver's service inside the test's own process, and games for it to look at."""

import random
from functools import cache

from games.deals import solver_queue
from games.deals.solver_jobs import Lane
from games.freecell.deals import deal
from games.freecell.play import Play
from games.freecell.rules import Rules
from games.solver.answers import Verdict
from games.store import keys
from games.store.connections import client


@cache
def solver():
    from games.solver.solver import Solver

    return Solver(1_000_000)


@cache
def _service():
    from games.deals.solver_service import SolverService

    return SolverService()


def answer_queued():
    """Returns how many jobs there were."""
    count = 0
    for lane in Lane:
        while client().llen(keys.solver_lane(lane)):
            _service().answer_next(lane)
            count += 1
    return count


def run_solver_while_waiting(monkeypatch):
    """Whoever waits for an answer works it out. Returns a list that counts the jobs done."""
    done = []
    _service()
    client().set(keys.solver_alive(), 1)
    monkeypatch.setattr(solver_queue, "_await_answer", lambda job: done.append(answer_queued()))
    return done


@cache
def careless_game(number=1):
    """Random moves that lose the deal and go on for a while, and which of them lost it."""
    rules = Rules()
    for seed in range(100):
        chance, play, losing_move = random.Random(seed), Play(rules, deal(number)), None
        while play.moves < 30 and (moves := list(rules.legal_moves(play.board))):
            play = play.move(chance.choice(moves))
            if not losing_move and solver().solve(play.board, rules).verdict is Verdict.LOST:
                losing_move = play.moves
        if losing_move and 1 < losing_move < play.moves - 1:
            return [str(move) for move in play.line], losing_move
    raise AssertionError("No careless game lost the deal")
