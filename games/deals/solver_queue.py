"""Jobs on their way to the solver's process, and its answers, which are kept by position."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from typing import cast

from django.db import connection

from games.deals.solver_jobs import Finding, Job, Lane
from games.problems import Problem, ProblemError
from games.solver.answers import Verdict
from games.store import keys
from games.store.connections import client, script, waiting_client

MOST_QUEUED = {Lane.QUICK: 32, Lane.SLOW: 8, Lane.DISTANCES: 8}
MOST_ANSWERS = 50_000
KEEP_ANSWERS_S = 24 * 60 * 60
PATIENCE_S = 20
LOOK_AGAIN_MS = 3000
ALIVE_FOR_S = 10

# Each waiting request holds a thread of its web process.
_waiting_slots = {lane: BoundedSemaphore(size) for lane, size in MOST_QUEUED.items()}
# Any line outranks having none.
_RANK_WITHOUT_A_LINE = 1_000_000


# For those who ask. Each raises ProblemError.


def look_up(job: Job) -> Finding | None:
    """The job's answer if there is one already. Otherwise the job is now queued."""
    lane, job_id = job.task.lane, job.id
    reply: str | None = script("ask")(
        keys=[
            keys.solver_answers(),
            keys.solver_alive(),
            keys.solver_lane(lane),
            keys.solver_pending(job_id),
        ],
        args=[job_id, job.write(), MOST_QUEUED[lane], PATIENCE_S * 1000],
    )
    if reply in (Problem.SOLVER_AWAY, Problem.SOLVER_BUSY):
        raise ProblemError(Problem(reply))
    return Finding.read(reply.partition(" ")[2]) if reply else None


def ask(job: Job) -> Finding:
    """The job's answer, after waiting for the solver if need be."""
    if finding := look_up(job):
        return finding
    began = time.monotonic()
    with _waiting(job.task.lane):
        while time.monotonic() - began < PATIENCE_S:
            _await_answer(job)
            if finding := look_up(job):
                return finding
    raise ProblemError(Problem.SOLVER_BUSY)


def _await_answer(job: Job) -> None:
    waiting_client().xread({keys.solver_done(job.id): 0}, block=LOOK_AGAIN_MS)


@contextmanager
def _waiting(lane: Lane) -> Iterator[None]:
    if not _waiting_slots[lane].acquire(blocking=False):
        raise ProblemError(Problem.SOLVER_BUSY)
    try:
        if not connection.in_atomic_block:
            connection.close()  # Back to the pool, which pages need too.
        yield
    finally:
        _waiting_slots[lane].release()


def length(lane: Lane) -> int:
    return client().llen(keys.solver_lane(lane))


def has_solver() -> bool:
    return bool(client().exists(keys.solver_alive()))


# For the solver


def report_alive() -> None:
    client().set(keys.solver_alive(), 1, ex=ALIVE_FOR_S)


def take(lane: Lane, wait_s: float) -> Job | None:
    popped = cast(tuple[str, str] | None, client().blpop([keys.solver_lane(lane)], wait_s))
    return Job.read(popped[1]) if popped else None


def store_answer(job: Job, finding: Finding) -> None:
    """Store a job's answer. A line gives way only to a shorter one, so hints cannot circle."""
    has_line = finding.line or finding.verdict is Verdict.WINNABLE
    rank = len(finding.line) if has_line else _RANK_WITHOUT_A_LINE
    script("answer")(
        keys=[
            keys.solver_answers(),
            keys.solver_answer_ages(),
            keys.solver_pending(job.id),
            keys.solver_done(job.id),
        ],
        args=[job.id, rank, finding.write(), MOST_ANSWERS, KEEP_ANSWERS_S],
    )
