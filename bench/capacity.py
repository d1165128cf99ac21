"""`python -m bench.capacity`: how many racers one web process holds. See docs/performance.md."""

import asyncio
import gc
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import quantiles

import click
import psutil
import uvloop

from bench.paced import Crowd, RelayCrowd
from bench.servers import Server, cpu_s, real_server, relay_server, uvicorn_server

SERVERS = {"daphne": real_server, "uvicorn": uvicorn_server}
TARGET_MS = 50
SHOWN_TARGET_MS = 300
HEADING = (
    f"{'':8}{'racers':>7}{'moves/s':>8}{'games':>6}{'p50':>7}{'p99':>7}{'most':>7}{'shown':>7} ms"
    f"{'web':>7}{'Redis':>7}{'load':>7} µs a move{'worker':>8} ms a game"
)


@dataclass(frozen=True)
class Step:
    """What was measured with one number of racers."""

    racers: int
    seconds: float
    latencies_s: Sequence[float]
    lags_s: Sequence[float]
    games: int
    faults: Sequence[str]
    cpu_s: dict[str, float]

    def percentile_ms(self, percent: int) -> float:
        return quantiles(self.latencies_s, n=100, method="inclusive")[percent - 1] * 1000

    @property
    def shown_ms(self) -> float:
        return quantiles(self.lags_s, n=100, method="inclusive")[98] * 1000

    @property
    def is_held(self) -> bool:
        is_quick = self.percentile_ms(99) < TARGET_MS and self.shown_ms < SHOWN_TARGET_MS
        return is_quick and not self.faults

    def cost_us(self, part: str) -> float:
        return self.cpu_s.get(part, 0) / len(self.latencies_s) * 1e6

    def __str__(self) -> str:
        moves = len(self.latencies_s)
        acks_ms = (self.percentile_ms(50), self.percentile_ms(99), max(self.latencies_s) * 1000)
        costs_us = map(self.cost_us, ("web", "redis", "load"))
        return (
            f"{self.racers:7}{moves / self.seconds:8.0f}{self.games:6}"
            f"{''.join(f'{each:7.1f}' for each in acks_ms)}{self.shown_ms:7.0f}   "
            f"{''.join(f'{each:7.0f}' for each in costs_us)}"
            f"{self.cpu_s.get('worker', 0) / max(self.games, 1) * 1000:18.1f}"
        ) + "".join(f"\n  A socket {fault}." for fault in self.faults)


async def measure(server: Server, crowd: Crowd, racers: int, seconds: float) -> Step:
    parts = {"web": server.web, "redis": server.redis, "worker": server.worker}
    processes = {name: each for name, each in parts.items() if each} | {"load": psutil.Process()}
    await asyncio.to_thread(server.settle)
    measurements = crowd.measurements
    measurements.latencies_s, measurements.lags_s, measurements.games = [], [], 0
    # The generator's own pauses would be counted against the server.
    gc.collect()
    gc.disable()
    before = {name: cpu_s(each) for name, each in processes.items()}
    crowd.play()
    await asyncio.sleep(seconds)
    await crowd.pause()
    used = {name: cpu_s(each) - before[name] for name, each in processes.items()}
    gc.enable()
    faults = list(measurements.faults)
    return Step(
        racers,
        seconds,
        measurements.latencies_s,
        measurements.lags_s,
        measurements.games,
        faults,
        used,
    )


async def ramp_up(
    name: str, server: Server, steps: Sequence[int], seconds: float, *, prepared: bool = True
) -> int:
    """Add racers in steps, and return the most that were held before a step failed."""
    held = 0
    async with (RelayCrowd if name == "relay" else Crowd)(server.address) as crowd:
        for racers in steps:
            await crowd.grow_to(racers)
            if prepared:
                await crowd.prepare_next_races(seconds)
            click.echo(f"Loading web process {server.web.pid}", err=True)
            step = await measure(server, crowd, racers, seconds)
            click.echo(f"{name:8}{step}")
            if not step.is_held:
                break
            held = racers
    return held


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.argument("steps", nargs=-1, type=click.IntRange(4))
@click.option("--server", "name", type=click.Choice([*SERVERS]), default="daphne")
@click.option("--seconds", type=click.FloatRange(2), default=30, help="The length of a step.")
@click.option("--with-requests", is_flag=True, help="Create, join and start races meanwhile.")
@click.option("--fsync", type=click.Choice(["everysec", "always"]), default="always")
@click.option("--target", type=click.IntRange(0), default=2000, help="The fewest that pass.")
def main(
    steps: Sequence[int], name: str, seconds: float, with_requests: bool, fsync: str, target: int
) -> None:
    """Add racers in STEPS, by default of 250, until the p99 ack passes 50 ms or anything is lost.

    "shown" is the p99 of the time until a move's room is told of it, and must stay under 300 ms.
    Then the relay gets the most that were held. Exits with 1 if the target is missed.
    """
    steps = sorted(steps) or range(250, 5001, 250)
    click.echo(HEADING)
    with SERVERS[name]() as server:
        with server.redis_client() as client:
            client.config_set("appendfsync", fsync)
        held = uvloop.run(ramp_up(name, server, steps, seconds, prepared=not with_requests))
    with relay_server() as relay:
        uvloop.run(ramp_up("relay", relay, [held or steps[0]], min(seconds, 10)))
    click.echo(f"Held with a p99 under {TARGET_MS} ms and nothing lost: {held:,} racers.")
    if held < target:
        raise click.ClickException(f"The target is {target:,}.")


if __name__ == "__main__":
    main()
