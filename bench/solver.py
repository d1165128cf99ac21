"""`python -m bench.solver`: the solver beside fc-solve, on one core. See docs/performance.md."""

import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median, quantiles
from typing import NamedTuple

import click

from games.freecell.board import Board
from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant
from games.freecell.winnable import FREECELL_LOST, LISTS_SETTLED, is_known_lost
from games.solver.answers import Answer, Verdict
from games.solver.lines import wins
from games.solver.solver import HINT_NODES, PAR_NODES, Solver

FC_SOLVE = "freecell-solver-range-parallel-solve"
MAX_NODES = 5_000_000
SHORTENED = range(1, 101)
# Past the deals that the search's weights were fitted on.
FRESH_DEAL = 2_000_001
COMMAND_DEALS, COMMAND_ROUNDS = 8000, 5

TARGET_RATIO = 3
TARGET_COMMAND_RATIO = 1.5
# What fc-solve's lines average under autoplay.
TARGET_MOVES = 75
TARGET_SHORT_MOVES = 45
TARGET_SHORT_S = 1


class Run(NamedTuple):
    cpu_s: list[float]
    lengths: list[int]
    nodes: list[int]


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--deals", type=click.IntRange(2, 1_000_000), default=32_000, show_default=True)
def main(deals: int) -> None:
    """Time the solver and check all its answers. Exits with 1 if a target is missed."""
    if not shutil.which(FC_SOLVE):
        raise click.ClickException(f"This needs {FC_SOLVE} (Debian: freecell-solver-bin).")
    solver = Solver(MAX_NODES)
    click.echo(
        f"{'':30}{'won':>7}{'CPU':>10}{'mean':>11}{'p95':>11}{'most':>11}{'nodes':>9}{'moves':>7}"
    )
    first_deals = range(1, deals + 1)
    ours = _run(f"freecell 1–{deals:,}", first_deals, solver.solve)
    theirs_s = _fc_solve_cpu_s(1, deals)
    click.echo(f"{'fc-solve on the same':37}{theirs_s:8.2f} s")
    _run("the eight lost deals", sorted(FREECELL_LOST), solver.solve)
    for variant in (Variant.BAKERS, Variant.RELAXED):
        numbers = first_deals[:LISTS_SETTLED]
        _run(f"{variant} 1–{len(numbers):,}", numbers, solver.solve, variant)
    _run("1–100 shortened, as for a hint", SHORTENED, lambda b, r: solver.shorten(b, r, HINT_NODES))
    short = _run(
        "1–100 shortened, as for par", SHORTENED, lambda b, r: solver.shorten(b, r, PAR_NODES)
    )

    ratio = sum(ours.cpu_s) / theirs_s
    click.echo(f"The search takes {ratio:.2f} × fc-solve's CPU time.")
    command_ratio = _command_ratio(min(deals, COMMAND_DEALS))
    click.echo(f"The whole command takes {command_ratio:.2f} ×, without its start.")
    if missed := list(_missed_targets(ratio, command_ratio, ours, short)):
        raise click.ClickException(f"The target is {', and '.join(missed)}.")


def _run(
    name: str,
    numbers: Sequence[int],
    solve: Callable[[Board, Rules], Answer],
    variant: Variant = Variant.FREECELL,
) -> Run:
    """Dealing is timed, as it is for fc-solve. Checking is not."""
    run, rules = Run([], [], []), Rules(variant)
    for number in numbers:
        began = time.process_time()
        board = deal(number)
        verdict, line, nodes = solve(board, rules)
        run.cpu_s.append(time.process_time() - began)
        run.nodes.append(nodes)
        expected = Verdict.LOST if is_known_lost(variant, number) else Verdict.WINNABLE
        if verdict is not expected or wins(board, rules, line) != (verdict is Verdict.WINNABLE):
            raise click.ClickException(f"Deal {number} in {variant} has a wrong answer: {verdict}.")
        if line:
            run.lengths.append(len(line))
    spread_s = (
        fmean(run.cpu_s),
        quantiles(run.cpu_s, n=20, method="inclusive")[-1],
        max(run.cpu_s),
    )
    click.echo(
        f"{name:30}{len(run.lengths):7,}{sum(run.cpu_s):8.2f} s"
        + "".join(f"{each * 1e3:8.2f} ms" for each in spread_s)
        + f"{fmean(run.nodes):9,.0f}{fmean(run.lengths or [0]):7.1f}"
    )
    return run


def _command_ratio(deals: int) -> float:
    """Time `fricelle solve` and fc-solve by turns. A run on one deal stands for the start."""
    solve = [sys.executable, "-m", "server", "solve"]
    _cpu_s([*solve, "1"])  # It may have to be compiled.
    ratios = []
    for first in range(FRESH_DEAL, FRESH_DEAL + COMMAND_ROUNDS * deals, deals):
        last = first + deals - 1
        ours_s = _cpu_s([*solve, f"{first}-{last}"]) - _cpu_s([*solve, "1"])
        ratios.append(ours_s / (_fc_solve_cpu_s(first, last) - _fc_solve_cpu_s(1, 1)))
    return median(ratios)


def _fc_solve_cpu_s(first: int, last: int) -> float:
    return _cpu_s([FC_SOLVE, str(first), str(last), "50000", "-l", "lg", "-mi", "1000000"])


def _cpu_s(command: Sequence[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _missed_targets(ratio: float, command_ratio: float, ours: Run, short: Run) -> Iterator[str]:
    if command_ratio > TARGET_COMMAND_RATIO:
        yield f"{TARGET_COMMAND_RATIO} × for the whole command"
    if ratio > TARGET_RATIO or fmean(ours.lengths) >= TARGET_MOVES:
        yield f"{TARGET_RATIO} × with lines under {TARGET_MOVES} moves"
    if fmean(short.lengths) > TARGET_SHORT_MOVES or max(short.cpu_s) > TARGET_SHORT_S:
        yield f"a par of {TARGET_SHORT_MOVES} moves within {TARGET_SHORT_S} s"


if __name__ == "__main__":
    main()
