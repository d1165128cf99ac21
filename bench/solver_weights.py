"""Tunes a set of the solver's weights, and prints it for games/solver/weights.py.

    python -m bench.solver_weights quick freecell

An evolution strategy starts from the present weights. Every generation plays fresh deals, far
from those that the tests and benchmarks use.
"""

import itertools
from collections.abc import Callable
from statistics import fmean
from typing import TypeAlias

import click
import numpy as np

from games.freecell.board import Board
from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant
from games.solver import weights
from games.solver.answers import Verdict
from games.solver.kernels.expanding import Strategy
from games.solver.kernels.scoring import Weights
from games.solver.solver import Solver

FIRST_DEAL = 10_000_000
MAX_NODES = 20_000
POPULATION = 24
SURVIVORS = 6

Cost: TypeAlias = Callable[[Solver, Board, Rules, Strategy], float]


def quick_cost(solver: Solver, board: Board, rules: Rules, strategy: Strategy) -> float:
    """Return the positions searched, plus three a move so that the quickest lines do not wander."""
    answer = solver.search(board, rules, strategy, nodes=1_000)
    return answer.nodes + 3 * (len(answer.line) or 100)


def short_cost(solver: Solver, board: Board, rules: Rules, strategy: Strategy) -> float:
    """Return the length of a narrow beam's line."""
    return len(solver.search(board, rules, strategy, nodes=1_500, width=25).line) or 60


GOALS = {"quick": (weights.QUICK, quick_cost), "short": (weights.SHORT, short_cost)}


@click.command(help=__doc__)
@click.argument("goal", type=click.Choice(list(GOALS)))
@click.argument("variant", type=click.Choice([variant.value for variant in Variant]))
@click.option("--generations", default=30, show_default=True)
@click.option("--deals", default=300, show_default=True, help="For each generation.")
def main(goal: str, variant: str, generations: int, deals: int) -> None:
    (present, cost), rules = GOALS[goal], Rules(Variant(variant))
    solver, random = Solver(MAX_NODES), np.random.default_rng(0)
    winnable = (
        board
        for board in map(deal, itertools.count(FIRST_DEAL))
        if solver.solve(board, rules).verdict is Verdict.WINNABLE
    )
    centre = np.array(present[rules.variant], dtype=float)
    for generation in range(generations):
        boards = list(itertools.islice(winnable, deals))
        spread = (np.abs(centre) + 6) * (0.35 - 0.25 * generation / generations)
        if goal == "short":
            # A beam's positions have all taken as many moves, so that weight would only drift.
            spread[Weights._fields.index("move")] = 0
        offsets = random.normal(size=(POPULATION // 2, len(centre))) * spread
        candidates = np.concatenate([centre + offsets, centre - offsets])
        costs = [
            fmean(cost(solver, board, rules, strategy) for board in boards)
            for strategy in (Strategy(_rounded(candidate)) for candidate in candidates)
        ]
        centre = candidates[np.argsort(costs)[:SURVIVORS]].mean(axis=0)
        click.echo(f"Generation {generation + 1}: median cost {np.median(costs):.1f}", err=True)
    click.echo(tuple(_rounded(centre)))


def _rounded(values: np.ndarray) -> Weights:
    return Weights(*(round(value) for value in values.tolist()))


if __name__ == "__main__":
    main()
