"""Which deal a race gets, and keeping it winnable for every seat as the lobby changes."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple, Self

from games.deals import pool, solver_queue
from games.deals.proofs import find_proof, is_proven_with_fewer_cells
from games.deals.sealed import secret_day_of
from games.deals.solver_jobs import Job, Task
from games.freecell.board import CELL_COUNT
from games.freecell.deals import deal
from games.freecell.rules import Rules
from games.problems import Problem, ProblemError
from games.race.options import Options
from games.race.state import RaceState
from games.solver.answers import Verdict
from games.solver.difficulty import Difficulty


class DealChoice(NamedTuple):
    deal: int
    typed_by: str | None
    day: str | None
    par: int | None = None
    deal_difficulty: Difficulty | None = None

    @classmethod
    def drawn(cls, options: Options, cells: int = CELL_COUNT) -> Self:
        number = pool.draw(options.rules.variant, options.difficulty, cells)
        return cls.given(number, options.rules, secret_day_of(number))

    @classmethod
    def of(cls, player_id: str, options: Options, typed: int | None) -> Self:
        if typed is None:
            return cls.drawn(options)
        return cls.given(typed, options.rules, secret_day_of(typed), player_id)

    @classmethod
    def given(
        cls, number: int, rules: Rules, day: date | None, typed_by: str | None = None
    ) -> Self:
        proof = find_proof(number, rules)
        measures = (proof.par, proof.difficulty) if proof else (None, None)
        return cls(number, typed_by, day.isoformat() if day else None, *measures)

    def dealt_in(self, race: RaceState) -> RaceState:
        return replace(race, **self._asdict())


def after_change(before: Options, race: RaceState) -> DealChoice:
    """A drawn deal is winnable, and of its difficulty, only as it was drawn."""
    options = race.options
    drawn_for = (before.rules.variant, before.difficulty)
    if race.typed_by is None and drawn_for != (options.rules.variant, options.difficulty):
        return DealChoice.drawn(options)
    day = date.fromisoformat(race.day) if race.day else None
    return DealChoice.given(race.deal, options.rules, day, race.typed_by)


def proven_for_all(race: RaceState) -> RaceState:
    """A drawn deal is replaced if need be, and a typed one is refused. Raises ProblemError."""
    rules = replace(race.options.rules, cells=race.fewest_cells)
    if rules.cells == CELL_COUNT or is_proven_with_fewer_cells(race.deal, rules):
        return race
    if race.typed_by is None:
        return DealChoice.drawn(race.options, rules.cells).dealt_in(race)
    if solver_queue.ask(Job(Task.JUDGE, rules, deal(race.deal))).verdict is not Verdict.WINNABLE:
        raise ProblemError(Problem.NOT_PROVEN)
    return race
