"""`lost` beside two searches that share no code with the solver."""

import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from games.freecell.cards import RANKS, SUITS
from games.freecell.deals import LAST_DEAL, deal
from games.freecell.rules import Rules, Variant
from games.solver import weights
from games.solver.answers import Verdict
from games.solver.kernels.expanding import Strategy
from games.solver.lines import wins

FC_SOLVE_RULES = {
    Variant.FREECELL: [],
    Variant.BAKERS: ["--sequences-are-built-by", "suit"],
    Variant.RELAXED: ["--sequence-move", "unlimited"],
}


def positions(solver, rules, random):
    """Part-way along a win with four cells, then a few careless moves under `rules`."""
    generous = replace(rules, cells=4)
    while True:
        board = deal(random.randint(1, LAST_DEAL))
        if not (line := solver.solve(board, generous, nodes=2_000).line):
            continue
        for move in line[: random.randint(0, len(line) * 2 // 3)]:
            board = generous.play(board, move)
        held = [card for card in board.cells if card]
        if len(held) <= rules.cells:
            board = board._replace(cells=(*held, *[None] * (4 - len(held))))
            for _ in range(random.randint(0, 6)):
                if moves := list(rules.legal_moves(board)):
                    board = rules.play(board, random.choice(moves))
            yield board


def within_reach(board, rules):
    """Every position that the rules engine allows, in any order of columns and cells."""
    seen, waiting = {}, [board]
    while waiting:
        board = waiting.pop()
        if (key := (frozenset(board.columns), frozenset(board.cells))) not in seen:
            seen[key] = board
            waiting += (rules.play(board, move) for move in rules.legal_moves(board))
    return list(seen.values())


def fc_solve(board, rules):
    homes = (
        f"{suit}-{f'0{RANKS}'[rank]}" for suit, rank in zip(SUITS, board.foundations, strict=True)
    )
    lines = [
        " ".join(["Foundations:", *homes]),
        " ".join(["Freecells:", *filter(None, board.cells)]),
        *(" ".join([":", *column]) for column in board.columns),
    ]
    # Its usual moves are not complete without the atomic ones, A to E.
    search = ["--method", "a-star", "--tests-order", "0123456789ABCDE", "--max-iters", "3000"]
    report = subprocess.run(
        [
            "fc-solve",
            "--freecells-num",
            str(rules.cells),
            *FC_SOLVE_RULES[rules.variant],
            *search,
            "-m",
            "-sel",
        ],
        input="\n".join(lines) + "\n",
        capture_output=True,
        text=True,
    ).stdout
    if "Iterations count exceeded" in report:
        return Verdict.UNKNOWN
    if "I could not solve this game" in report:
        return Verdict.LOST
    assert "This game is solveable" in report, report
    return Verdict.WINNABLE


@pytest.mark.parametrize("variant", Variant)
def test_a_proof_goes_through_exactly_the_positions_that_the_rules_allow(solver, variant):
    random, strategy = Random(variant), Strategy(weights.QUICK[variant])
    for cells in range(5):
        rules = Rules(variant, cells)
        searched = (
            (board, solver.search(board, rules, strategy, nodes=60))
            for board in positions(solver, rules, random)
        )
        proofs = ((b, a.nodes) for b, a in searched if a.verdict is Verdict.LOST and a.nodes > 10)
        for board, nodes in islice(proofs, 2):
            assert len(within_reach(board, rules)) == nodes, board
        # The solver takes it that autoplay never costs a win. Playing without is slow to exhaust.
        if cells <= 1:
            assert not any(b.is_won for b in within_reach(board, replace(rules, autoplay=False)))


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="Needs Debian's freecell-solver-bin.")
@pytest.mark.parametrize("variant", Variant)
def test_fc_solve_agrees(solver, variant):
    random, agreed = Random(variant), Counter()
    for cells, autoplay in product(range(5), [True, False]):
        rules = Rules(variant, cells, autoplay)
        for board in islice(positions(solver, rules, random), 8):
            verdict, line, _ = solver.solve(board, rules)
            assert wins(board, rules, line) == (verdict is Verdict.WINNABLE)
            if (theirs := fc_solve(board, rules)) is not Verdict.UNKNOWN:
                assert verdict is theirs, (rules, board)
                agreed[verdict] += 1
    assert min(agreed[Verdict.WINNABLE], agreed[Verdict.LOST]) >= 15
