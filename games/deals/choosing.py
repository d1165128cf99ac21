"""Choosing a race's deal, so that it is winnable for every seat. Each raises ProblemError.

This draws from the pool, reads SQL and may wait for the solver. So it is done before a change to
a race, and never inside one.
"""

import dataclasses
from datetime import date

from games.deals import pool, solver_queue
from games.deals.proofs import find_proof, is_proven_with_fewer_cells
from games.deals.sealed import secret_day_of
from games.deals.solver_jobs import Job, Task
from games.freecell.board import CELL_COUNT
from games.freecell.deals import deal
from games.freecell.rules import Rules
from games.problems import Problem, ProblemError
from games.race.options import Options
from games.race.state import DealChoice, RaceState
from games.solver.answers import Verdict


def draw(options: Options, cells: int = CELL_COUNT) -> DealChoice:
    """A random deal that can be won with so many cells."""
    number = pool.draw(options.variant, options.difficulty, cells)
    return describe(number, options.rules, secret_day_of(number))


def typed_or_drawn(options: Options, typed: int | None, player_id: str) -> DealChoice:
    if typed is None:
        return draw(options)
    return describe(typed, options.rules, secret_day_of(typed), player_id)


def describe(
    number: int, rules: Rules, day: date | None, typed_by: str | None = None
) -> DealChoice:
    """The deal with this number, with its par and difficulty if the solver has measured them."""
    proof = find_proof(number, rules)
    measures = (proof.par, proof.difficulty) if proof else (None, None)
    return DealChoice(number, typed_by, day, *measures)


def demands_of(race: RaceState) -> object:
    """All that the choice of a lobby's deal depends on, as a value to compare."""
    return race.choice, race.options.rules, race.options.difficulty, race.fewest_cells


def after_change(before: RaceState, race: RaceState) -> DealChoice:
    """The deal that a lobby needs after a change. It keeps its own if that still suits it."""
    if demands_of(before) == demands_of(race):
        return race.choice
    old, new, choice = before.options, race.options, race.choice
    # A drawn deal is winnable, and of its difficulty, only in the variant that it was drawn for.
    if choice.typed_by is None and (old.variant, old.difficulty) != (new.variant, new.difficulty):
        return draw(new, race.fewest_cells)
    return winnable_for_all(race, describe(choice.number, new.rules, choice.day, choice.typed_by))


def winnable_for_all(race: RaceState, choice: DealChoice) -> DealChoice:
    """`choice`, if the seat with the fewest cells can win it.

    Otherwise a drawn deal is replaced, and a typed one is refused.
    """
    rules = dataclasses.replace(race.options.rules, cells=race.fewest_cells)
    if rules.cells == CELL_COUNT or is_proven_with_fewer_cells(choice.number, rules):
        return choice
    if choice.typed_by is None:
        return draw(race.options, rules.cells)
    finding = solver_queue.ask(Job(Task.JUDGE, rules, deal(choice.number)))
    if finding.verdict is not Verdict.WINNABLE:
        raise ProblemError(Problem.NOT_PROVEN)
    return choice
