"""`python -m bench.table`: how the table feels on a slow phone. See docs/performance.md."""

from pathlib import Path

import click

from bench import table_report as report
from bench.gameplay import play_baseline, play_race
from bench.latency import LATENCY_MS, with_latency
from bench.phone import SLOWDOWN, chromium
from bench.servers import real_server
from bench.visits import first_visits, other_visits


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--only", type=click.Choice(["pages", "game"]), help="Run one half.")
@click.option(
    "--trace",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Trace the game into this file, for Chromium's Performance panel. It slows the game.",
)
def main(only: str | None, trace: Path | None) -> None:
    """Load the pages and play a race in Chromium, against the real server.

    Exits with 1 if a target is missed.
    """
    click.echo(f"A phone with its CPU slowed {SLOWDOWN}× and {LATENCY_MS} ms of latency")
    misses: list[str] = []
    with real_server() as server, with_latency(server.address) as address, chromium() as browser:
        if only != "game":
            homes = list(first_visits(browser, address))
            visits = [*homes, *other_visits(browser, address)]
            click.echo(report.visit_table(visits))
            misses += [*report.weight_misses(homes), *report.shift_misses(visits)]
        if only != "pages":
            game = play_race(browser, address, trace)
            baseline = play_baseline(browser, address, game.strokes)
            click.echo(report.game_table(game, baseline))
            misses += report.game_misses(game)
    if misses:
        raise click.ClickException("\n".join(misses))


if __name__ == "__main__":
    main()
