"""Checks and stores the solutions of one request, within bounds on the work and the space."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction

from games.freecell.rules import Variant
from games.imports.models import ImportedSolution
from games.solutions.checking import EXTRA_TRIES, check
from games.solutions.reading import Solution
from server.accounts.ids import derived_id, new_id

MAX_SOLUTIONS = 100
MAX_MOVES = 20_000
_EXTRA_TRIES_IN_ALL = 2 * EXTRA_TRIES


def store(
    solutions: Sequence[Solution], variant: Variant | None, key: str = ""
) -> list[ImportedSolution]:
    """Check the solutions and save them as one batch.

    A repeat with the same random `key` returns those that were stored the first time.
    """
    batch = derived_id("import", key) if key else new_id()
    extra_tries = min(EXTRA_TRIES, _EXTRA_TRIES_IN_ALL // len(solutions))
    checked = [
        ImportedSolution.from_checked(check(solution, variant, extra_tries), batch, position)
        for position, solution in enumerate(solutions)
    ]
    try:
        with transaction.atomic():
            return ImportedSolution.objects.bulk_create(checked)
    except IntegrityError:
        return list(ImportedSolution.objects.filter(batch=batch).order_by("position"))
