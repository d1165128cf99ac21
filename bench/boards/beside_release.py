"""An earlier release's slowest pages, timed by turns with this one's on the same games."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

import click

from bench.boards.figures import Sample, p95
from bench.boards.site import Site, database, database_name, site
from server.launcher.redis_server import private_redis

SLOWEST = 10
SCOUTING_ROUNDS = 5
TARGET_RATIO = 0.5


def compare(checkout: Path, data: Path, players: int, postgresql: str | None, rounds: int) -> None:
    """The release in `checkout` generates a site in `data`, and this one upgrades a copy of it."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="fricelle-bench-")))
        redis_url = stack.enter_context(private_redis(scratch))
        with site(players, data / "released", redis_url, postgresql, checkout) as generating:
            generating.call("preparing.prepare", players=players)
        if not (data / str(players)).exists():
            shutil.copytree(data / "released" / str(players), data / str(players))
        if postgresql:
            released_name = database_name(players, is_other_release=True)
            database(postgresql, database_name(players), copy_of=released_name)
        old = stack.enter_context(site(players, data / "released", redis_url, postgresql, checkout))
        new = stack.enter_context(site(players, data, redis_url, postgresql))
        new.call("preparing.prepare", players=players)
        new.call("preparing.vacuum")

        names = _slowest_of(old)
        turns = [
            {name: (_time(old, name), _time(new, name)) for name in names}
            for _ in range(1 + rounds)
        ]

    click.echo(f"{'p95, ms':44}{'then':>7}{'now':>7}{'ratio':>7}")
    ratios = []
    for name in names:
        then, now = map(p95, zip(*(turn[name] for turn in turns[1:]), strict=True))
        ratios.append(now / then)
        click.echo(f"{name:44}{then:7.1f}{now:7.1f}{now / then:7.2f}")
    click.echo(f"Their geometric mean is {geometric_mean(ratios):.2f}.")
    if max(ratios) > TARGET_RATIO:
        raise click.ClickException(f"The target is {TARGET_RATIO} for each.")


def _slowest_of(old: Site) -> list[str]:
    def usual_ms(name: str) -> float:
        return median(_time(old, name).ms for _ in range(SCOUTING_ROUNDS))

    return sorted(old.call("timing.route_names"), key=usual_ms, reverse=True)[:SLOWEST]


def _time(measured: Site, name: str) -> Sample:
    sample: Sample = measured.call("timing.time_request", name=name)
    return sample
