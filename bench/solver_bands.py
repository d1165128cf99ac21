"""`python -m bench.solver_bands`: THRESHOLDS for games/solver/difficulty.py. See docs/solver.md."""

import time
from bisect import bisect_right
from itertools import count, islice
from statistics import correlation, fmean, quantiles

import click

from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant
from games.solver.difficulty import BANDS, Difficulty
from games.solver.solver import Solver

# Far from the deals that the weights were tuned on, and from those that test the table.
FIRST_DEAL = 20_000_000
MAX_NODES = 1_000_000
MEASURED_AGAIN = 1_000


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--deals", default=5_000, show_default=True, help="Winnable ones, for each variant.")
def main(deals: int) -> None:
    """Print each variant's thresholds, and how well a second measurement agrees with the first."""
    solver = Solver(MAX_NODES)
    for variant in Variant:
        rules, began = Rules(variant), time.process_time()
        measured = ((n, solver.effort(deal(n), rules)) for n in count(FIRST_DEAL))
        efforts = dict(islice(((n, effort) for n, effort in measured if effort), deals))
        cost_ms = (time.process_time() - began) / deals * 1e3
        thresholds = tuple(map(round, quantiles(efforts.values(), n=BANDS)))
        click.echo(f"Variant.{variant.name}: {thresholds},")

        sample = list(efforts)[:MEASURED_AGAIN]
        first = [bisect_right(thresholds, efforts[n]) for n in sample]
        again = [
            bisect_right(thresholds, solver.effort(deal(n), rules, seed=1) or 0) for n in sample
        ]
        same = fmean(
            Difficulty.of_band(a) is Difficulty.of_band(b)
            for a, b in zip(first, again, strict=True)
        )
        click.echo(
            f"# {cost_ms:.1f} ms a deal. Measured again, bands correlate at "
            f"{correlation(first, again):.2f}, and {same:.0%} keep their difficulty.",
            err=True,
        )


if __name__ == "__main__":
    main()
