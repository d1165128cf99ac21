"""`python -m bench.verify`: how long `fricelle verify` takes. See docs/performance.md."""

import json
import resource
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

REFERENCE = Path(__file__).parents[1] / "tests" / "reference" / "solutions.jsonl"
SOLUTIONS = 500
ROUNDS = 3
TARGET_S = 5


class Timing(NamedTuple):
    wall_s: float
    cpu_s: float


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Time the whole command, start-up included. Exits with 1 if the target is missed."""
    known = [json.loads(row) for row in REFERENCE.read_text().splitlines()]
    rows = list(islice(cycle(row for row in known if row["variant"] == "freecell"), SOLUTIONS))

    def text(form: str, count: int = SOLUTIONS, misprint: bool = False) -> str:
        passages = []
        for row in rows[:count]:
            moves = [move.partition("v")[0] for move in row[form]]
            if misprint:
                moves[-5] = "h1"
            passages.append(f"#{row['deal']}\n{' '.join(moves)}\n")
        return "".join(passages)

    baseline = _time(text("with_autoplay", count=1), "won", 1)
    click.echo(f"{'':36}{'wall':>8}{'CPU':>8}")
    click.echo(_row("1 solution, the baseline", baseline, baseline))
    slowest_s = 0.0
    for name, solutions, result in (
        ("as people write them", text("with_autoplay"), "won"),
        ("as fc-solve -sn prints them", text("without_autoplay"), "won"),
        ("with a misprint near the end", text("with_autoplay", misprint=True), "illegal"),
    ):
        taken = _time(solutions, result, SOLUTIONS)
        slowest_s = max(slowest_s, taken.wall_s)
        click.echo(_row(f"{SOLUTIONS} {name}", taken, baseline))
    if slowest_s > TARGET_S:
        raise click.ClickException(f"The target is {TARGET_S} s.")


def _row(name: str, taken: Timing, baseline: Timing) -> str:
    return (
        f"{name:36}{taken.wall_s:6.2f} s{taken.cpu_s:6.2f} s{taken.cpu_s / baseline.cpu_s:6.1f} ×"
    )


def _clocks() -> Timing:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Timing(time.perf_counter(), children.ru_utime + children.ru_stime)


def _time(text: str, result: str, count: int) -> Timing:
    """The median of several runs, each of which must give `count` verdicts of `result`."""
    command, times = [sys.executable, "-m", "server", "verify", "-", "--json"], []
    for _ in range(ROUNDS):
        began = _clocks()
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        ended = _clocks()
        times.append(Timing(ended.wall_s - began.wall_s, ended.cpu_s - began.cpu_s))
        if [json.loads(row)["result"] for row in done.stdout.splitlines()] != [result] * count:
            raise click.ClickException(f"Not every verdict was “{result}”. {done.stderr}")
    return Timing(*map(median, zip(*times, strict=True)))


if __name__ == "__main__":
    main()
