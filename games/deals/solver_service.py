"""The solver's process, the only one of a site's that imports numba."""

import time
from functools import partial
from threading import Event

from games.deals import solver_queue
from games.deals.pool_filling import add_deal
from games.deals.searching import MOST_NODES, work_out
from games.deals.solver_jobs import Lane
from games.repeating import RepeatedTask
from games.solver.solver import Solver

HEARTBEAT_S = 1
JOB_WAIT_S = 0.5
FULL_POOL_PAUSE_S = 2


class SolverService:
    def __init__(self) -> None:
        self._solvers = {lane: Solver(MOST_NODES[lane]) for lane in Lane}
        self._pool_solver = Solver(MOST_NODES[Lane.SLOW])

    def tasks(self, stop: Event) -> list[RepeatedTask]:
        return [
            RepeatedTask("reporting that it is alive", solver_queue.report_alive, HEARTBEAT_S),
            RepeatedTask("filling the pool", partial(self._fill_pool, stop)),
            *(
                RepeatedTask(f"answering {lane} jobs", partial(self.answer_next, lane))
                for lane in Lane
            ),
        ]

    def answer_next(self, lane: Lane) -> None:
        if job := solver_queue.take(lane, JOB_WAIT_S):
            solver_queue.store_answer(job, work_out(job, self._solvers[lane]))

    def _fill_pool(self, stop: Event) -> None:
        """Add a deal, and then rest for as long as that took, so as to use half a core at most."""
        began = time.monotonic()
        has_added = add_deal(self._pool_solver)
        stop.wait(time.monotonic() - began if has_added else FULL_POOL_PAUSE_S)
