"""The line that a bot follows. Once chosen it is kept, though the solver may find a better."""

from contextlib import suppress
from typing import cast

from games.deals import solver_queue
from games.deals.proofs import find_proof
from games.deals.solver_jobs import Job, Task
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.outages import SQL_OUTAGE
from games.problems import ProblemError
from games.race.seats import Seat
from games.race.state import RaceState
from games.store import keys
from games.store.connections import client
from games.store.race_store import KEEP_FINISHED_MS


def line_of(race: RaceState, seat: Seat) -> tuple[Move, ...] | None:
    """The bot's line. It is None until the solver has answered, and empty if it found no win."""
    key = keys.line_of_bot(seat.game_id)
    text = cast(str | None, client().get(key))
    if text is None:
        line = _find(race.deal, seat.rules)
        if line is None:
            return None
        # Another worker may have chosen first.
        client().set(key, " ".join(map(str, line)), nx=True, pxat=race.deadline + KEEP_FINISHED_MS)
        text = cast(str, client().get(key))
    return tuple(map(Move.parse, text.split()))


def can_be_found(race: RaceState) -> bool:
    """Whether the deal is proven already, or there is a solver to ask."""
    return race.choice.par is not None or solver_queue.has_solver()


def _find(number: int, rules: Rules) -> tuple[Move, ...] | None:
    with suppress(*SQL_OUTAGE):
        if proof := find_proof(number, rules):
            return proof.line
    try:
        finding = solver_queue.look_up(Job(Task.HINT, rules, deal(number)))
    except ProblemError:
        return None
    return finding.line if finding else None
