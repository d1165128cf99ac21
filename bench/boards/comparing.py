"""Timing a site's pages beside a board's, as the heavy player sees them."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import click

from bench.boards.site import Site, site
from server.launcher.redis_server import private_redis

ROUNDS = 25
MOST_RATIO = 2


@contextmanager
def empty_site(players: int) -> Iterator[Site]:
    with (
        tempfile.TemporaryDirectory() as data,
        private_redis(Path(data)) as redis_url,
        site(players, Path(data), redis_url, None) as empty,
    ):
        yield empty


def compare_pages(filled: Site, paths: dict[str, str]) -> None:
    """Print each page's cost beside the first's, and fail if one is over MOST_RATIO times that."""
    rounds = [
        {name: filled.call("timing.time_page", path=path) for name, path in paths.items()}
        for _ in range(ROUNDS)
    ]
    cpu_ms = {name: median(each[name].cpu_ms for each in rounds) for name in paths}
    yardstick = next(iter(cpu_ms.values()))
    click.echo(f"{'':26}{'CPU, ms':>9}{'Ratio':>7}{'Queries':>9}")
    for name, cost in cpu_ms.items():
        click.echo(f"{name:26}{cost:9.1f}{cost / yardstick:7.2f}{rounds[-1][name].queries:9}")
    if misses := [name for name, cost in cpu_ms.items() if cost > MOST_RATIO * yardstick]:
        raise click.ClickException(
            f"Over {MOST_RATIO} times the daily's board: {', '.join(misses)}"
        )
