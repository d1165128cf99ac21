"""`python -m bench.soak`: whether memory stays flat as races and sockets come and go."""

import asyncio
from collections.abc import Sequence
from statistics import median

import click

from bench.paced import Crowd
from bench.servers import Server, real_server

MB = 1_000_000
SAMPLES = 30
MOST_GROWTH = 0.02


async def soak(server: Server, racers: int, minutes: float) -> list[str]:
    """Print the sizes as they go, and return what failed."""
    assert server.worker
    sizes: dict[str, list[int]] = {"web process": [], "worker": []}
    click.echo(f"{'minute':>6}{'games':>7}{'web MB':>8}{'worker':>8}{'Redis':>8}{'files':>7}")
    async with Crowd(server.address) as crowd:
        await crowd.grow_to(racers)
        crowd.play()
        for sample in range(1, SAMPLES + 1):
            await asyncio.sleep(minutes * 60 / SAMPLES)
            web, worker = server.rss(), server.worker.memory_info().rss
            sizes["web process"].append(web)
            sizes["worker"].append(worker)
            click.echo(
                f"{minutes * sample / SAMPLES:6.1f}{crowd.measurements.games:7}{web / MB:8.1f}"
                f"{worker / MB:8.1f}{server.redis_bytes() / MB:8.1f}{server.web.num_fds():7}"
            )
    click.echo(
        f"{len(crowd.measurements.latencies_s):,} moves in {crowd.measurements.games:,} games."
    )
    failures = [
        f"A socket {fault} ({count}×)." for fault, count in crowd.measurements.faults.items()
    ]
    for name, each in sizes.items():
        click.echo(f"The {name} grew by {growth(each):.1%} from the middle third to the last.")
        if growth(each) > MOST_GROWTH:
            failures.append(f"The {name} may grow by {MOST_GROWTH:.0%} at most.")
    return failures


def growth(sizes: Sequence[int]) -> float:
    """Return the growth from the middle third of the samples to the last.

    The first third is left out, while threads start and caches fill.
    """
    third = len(sizes) // 3
    return median(sizes[-third:]) / median(sizes[third:-third]) - 1


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--racers", type=click.IntRange(4), default=200)
@click.option("--minutes", type=click.FloatRange(0.1), default=15)
def main(racers: int, minutes: float) -> None:
    """Play race after race, and sample the processes' memory.

    Exits with 1 if anything is lost, or the web process or the worker keeps growing.
    """
    with real_server() as server:
        if failures := asyncio.run(soak(server, racers, minutes)):
            raise click.ClickException("\n".join(failures))


if __name__ == "__main__":
    main()
