"""The line that a bot follows. Once chosen it is kept, though the solver may find a better."""

from contextlib import suppress
from typing import cast

from games.analysis import queue
from games.analysis.jobs import Job, Task
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.live import keys
from games.live.connections import client
from games.live.race import Race
from games.live.seats import Seat
from games.live.store import KEEP_FINISHED_MS
from games.outages import SQL_OUTAGE
from games.problems import ProblemError
from games.proven.proofs import find_proof


def line_of(race: Race, seat: Seat) -> tuple[Move, ...] | None:
    """None until the solver has answered, and empty if it found no win."""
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


def can_be_found(race: Race) -> bool:
    """Whether the deal is proven already, or there is a solver to ask."""
    return race.par is not None or queue.has_solver()


def _find(number: int, rules: Rules) -> tuple[Move, ...] | None:
    with suppress(*SQL_OUTAGE):
        if proof := find_proof(number, rules):
            return proof.line
    try:
        finding = queue.look_up(Job(Task.HINT, rules, deal(number)))
    except ProblemError:
        return None
    return finding.line if finding else None
