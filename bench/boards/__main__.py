import os
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from bench.boards import beside_release
from bench.boards.figures import HEADING, Figures, Sample
from bench.boards.site import Site, site
from server.launcher.redis_server import private_redis

WARM_UP_ROUNDS = 1


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--players", type=click.IntRange(1000), default=100_000, help="With ten games each.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Keep the generated sites here, and use them again.",
)
@click.option(
    "--beside",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Compare with the ten slowest requests of the release in this checkout. Needs --data.",
)
@click.option("--postgresql", metavar="URL", help="A server on which to create two databases.")
@click.option("--rounds", type=click.IntRange(2), default=40, help="Requests to each address.")
@click.option("--only", default="", metavar="TEXT", help="Measure what has this in its name.")
@click.option("--target", type=click.FloatRange(0), default=50, help="The highest p95, in ms.")
def main(
    players: int,
    data: Path | None,
    beside: Path | None,
    postgresql: str | None,
    rounds: int,
    only: str,
    target: float,
) -> None:
    """Time boards, the daily and profiles on a large site and on a tenth of it, in turns.

    Exits with 1 if a target is missed.
    """
    if beside:
        if data is None:
            raise click.UsageError("--beside needs --data.")
        beside_release.compare(beside, data, players, postgresql, rounds)
        return
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="fricelle-bench-")))
        redis_url = stack.enter_context(private_redis(scratch))
        sites = []
        for size in players // 10, players:
            click.echo(f"Preparing {size:,} players", err=True)
            sites.append(stack.enter_context(site(size, data or scratch, redis_url, postgresql)))
            for step, seconds in sites[-1].call("preparing.prepare", players=size).items():
                click.echo(f"{size:,} players: {step} took {seconds:.0f} s")

        requests = {name: {"name": name} for name in sites[0].call("timing.route_names")}
        wins = {
            f"worker, {who}, {kind}": {
                "is_heavy": who == "heavy player",
                "is_daily": kind == "daily",
            }
            for who, kind in product(("new player", "heavy player"), ("solo", "daily"))
        }
        pages = _measure(sites, "timing.time_request", _named(requests, only), rounds)
        worker = _measure(sites, "timing.time_archiving", _named(wins, only), rounds)

    if not pages + worker:
        raise click.BadParameter(f"Nothing has “{only}” in its name.", param_hint="--only")
    click.echo("\n".join([HEADING, *(each.line() for each in pages + worker)]))
    click.echo("Load average: {:.1f}, {:.1f}, {:.1f}".format(*os.getloadavg()))
    if failures := [failure for each in pages for failure in each.failures(target)]:
        raise click.ClickException("\n".join(failures))


def _named(cases: dict[str, Any], text: str) -> dict[str, Any]:
    return {name: arguments for name, arguments in cases.items() if text in name}


def _measure(sites: list[Site], function: str, cases: dict[str, Any], rounds: int) -> list[Figures]:
    """Time each case. A round runs them all on both sites, so a busy moment falls on all alike."""
    samples: dict[str, list[list[Sample]]] = {name: [[] for _ in sites] for name in cases}
    for _, name in product(range(WARM_UP_ROUNDS + rounds), cases):
        for each, taken in zip(sites, samples[name], strict=True):
            taken.append(each.call(function, **cases[name]))
    return [
        Figures(name, small[WARM_UP_ROUNDS:], large[WARM_UP_ROUNDS:])
        for name, (small, large) in samples.items()
    ]


if __name__ == "__main__":
    main()
