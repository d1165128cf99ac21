"""Keeping the pool stocked. Runs in the solver's process."""

import secrets
from collections.abc import Set

from django.conf import settings

from games.deals import days, pool
from games.deals.searching import checked
from games.freecell.board import CELL_COUNT, Board
from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant
from games.freecell.winnable import FREECELL_SETTLED
from games.models import ProvenDeal
from games.race.calendar import ONE_DAY
from games.race.seats import FEWEST_CELLS
from games.solver.answers import Verdict
from games.solver.difficulty import band_of
from games.solver.solver import Solver

# One deal in 21 falls in a given band, so this all but always finds one.
MOST_CANDIDATES = 200


def add_deal(solver: Solver) -> bool:
    """Add one where the stock is lowest. False if the pool is full."""
    today = days.today()
    for day in today, today + ONE_DAY:
        pool.set_aside_for(day)
    stocks = {variant: pool.stock(variant) for variant in Variant}
    variant = min(stocks, key=lambda each: sum(stocks[each].values()))
    lowest = min(stocks[variant].values())
    if lowest >= settings.POOL_DEALS_PER_BAND:
        return False
    _prove_one(solver, variant, {band for band, size in stocks[variant].items() if size == lowest})
    return True


def _prove_one(solver: Solver, variant: Variant, wanted_bands: Set[int]) -> None:
    rules = Rules(variant)
    for _ in range(MOST_CANDIDATES):
        # As in the fixed lists: short numbers are easy to pass on, and their boards fill up.
        number = secrets.randbelow(FREECELL_SETTLED) + 1
        board = deal(number)
        effort = solver.effort(board, rules)
        if effort is None or (band := band_of(variant, effort)) not in wanted_bands:
            continue
        answer = checked(solver.shorten(board, rules), board, rules)
        if answer.verdict is Verdict.WINNABLE:
            proof = {
                "band": band,
                "line": " ".join(map(str, answer.line)),
                "fewest_cells": _fewest_cells(solver, board, variant),
            }
            ProvenDeal.objects.update_or_create(deal=number, variant=variant, defaults=proof)
            pool.add(variant, band, number)
            return


def _fewest_cells(solver: Solver, board: Board, variant: Variant) -> int:
    for cells in () if variant is Variant.BAKERS else range(FEWEST_CELLS, CELL_COUNT):
        rules = Rules(variant, cells)
        if checked(solver.solve(board, rules), board, rules).verdict is Verdict.WINNABLE:
            return cells
    return CELL_COUNT
