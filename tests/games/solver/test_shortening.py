from statistics import fmean

import pytest
from hypothesis import given, settings

from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant
from games.solver.answers import Verdict
from games.solver.lines import wins
from games.solver.solver import HINT_NODES
from tests.support.boards import plays


def test_even_a_hints_budget_averages_under_40_moves(solver):
    lines = {
        board: solver.shorten(board, Rules(), HINT_NODES).line for board in map(deal, range(1, 11))
    }
    assert all(wins(board, Rules(), line) for board, line in lines.items())
    assert fmean(map(len, lines.values())) < 40


@settings(max_examples=50)
@given(plays())
def test_shortening_keeps_the_verdict_and_the_budget(solver, play):
    first = solver.solve(play.board, play.rules)
    short = solver.shorten(play.board, play.rules, nodes=3_000)
    assert short.verdict is first.verdict
    assert wins(play.board, play.rules, short.line) == (short.verdict is Verdict.WINNABLE)
    assert len(short.line) <= len(first.line)
    assert short.nodes <= first.nodes + 3_000


@pytest.mark.parametrize("variant", Variant)
def test_without_a_budget_the_first_line_stands(solver, variant):
    assert solver.shorten(deal(1), Rules(variant), nodes=0) == solver.solve(deal(1), Rules(variant))
