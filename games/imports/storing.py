"""Checks and keeps the solutions of one request, within bounds on the work and the space."""

from collections.abc import Sequence

from games.freecell.rules import Variant
from games.imports.models import ImportedSolution
from games.solutions.checking import PATIENCE, check
from games.solutions.reading import Solution
from server.accounts.ids import new_id

MAX_SOLUTIONS = 100
MAX_MOVES = 20_000
_PATIENCE_IN_ALL = 2 * PATIENCE


def store(solutions: Sequence[Solution], variant: Variant | None) -> list[ImportedSolution]:
    batch, patience = new_id(), min(PATIENCE, _PATIENCE_IN_ALL // len(solutions))
    return ImportedSolution.objects.bulk_create(
        ImportedSolution.from_verdict(check(solution, variant, patience), batch, position)
        for position, solution in enumerate(solutions)
    )
