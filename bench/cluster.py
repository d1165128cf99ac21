"""`python -m bench.cluster`: how the work of moves divides over a Redis Cluster's six nodes."""

import asyncio
import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil
import uvloop
from redis import Redis

from bench.capacity import HEADING, measure
from bench.paced import Crowd
from bench.servers import HOST, Server, cpu_s, real_server
from server.data_directory import SOURCE_ROOT
from server.launcher.child import Child
from server.launcher.listening import listen
from server.launcher.serve import START_TIMEOUT_S

NODES = 6
SETTINGS = SOURCE_ROOT / "deploy" / "redis-cluster.conf"
# Sixteen shards lie five, five and six on three primaries, which gives the busiest 1.125.
MOST_OVER_MEAN = 1.25


@contextmanager
def cluster() -> Iterator[dict[int, psutil.Process]]:
    """Run three primaries and their replicas, and yield each node's process by its port."""
    with ExitStack() as stack:
        nodes = {}
        for _ in range(NODES):
            with listen(HOST, 0) as one, listen(HOST, 0) as other:
                port, bus_port = one.getsockname()[1], other.getsockname()[1]
            directory = Path(stack.enter_context(TemporaryDirectory(prefix="fricelle-bench-")))
            flags = f"--bind {HOST} --port {port} --cluster-port {bus_port}".split()
            command = ["redis-server", str(SETTINGS), *flags]
            node = Child("node", command, os.environ, directory, stdout=subprocess.DEVNULL)
            nodes[port] = stack.enter_context(node)
            node.wait_until(psutil.Process(node.pid).net_connections, START_TIMEOUT_S)  # type: ignore[arg-type]
        create = ["redis-cli", "--cluster-yes", "--cluster-replicas", "1", "--cluster", "create"]
        addresses = [f"{HOST}:{port}" for port in nodes]
        subprocess.run([*create, *addresses], check=True, capture_output=True)
        node.wait_until(lambda: sum(map(_replicas_of, nodes)) == NODES // 2, START_TIMEOUT_S)
        yield {port: psutil.Process(node.pid) for port, node in nodes.items()}


async def costs_us(
    server: Server, nodes: dict[int, psutil.Process], racers: int, seconds: float
) -> dict[int, float]:
    """Return each node's CPU time, for each move that the whole site took."""
    async with Crowd(server.address) as crowd:
        await crowd.grow_to(racers)
        await crowd.prepare_next_races(seconds)
        await asyncio.to_thread(server.settle)
        before = {port: cpu_s(node) for port, node in nodes.items()}
        step = await measure(server, crowd, racers, seconds)
        used = {port: cpu_s(node) - before[port] for port, node in nodes.items()}
    click.echo(f"{HEADING}\n{'cluster':8}{step}")
    if step.faults:
        raise click.ClickException("A move or its news was lost.")
    return {port: each / len(step.latencies_s) * 1e6 for port, each in used.items()}


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--racers", type=click.IntRange(4), default=800)
@click.option("--seconds", type=click.FloatRange(2), default=30)
def main(racers: int, seconds: float) -> None:
    """Racers in rooms of four move once a second. Exits with 1 if the primaries are uneven."""
    with (
        cluster() as nodes,
        real_server(REDIS_URL=f"redis+cluster://{HOST}:{min(nodes)}") as server,
    ):
        costs = uvloop.run(costs_us(server, nodes, racers, seconds))
        primaries = [costs.pop(port) for port in nodes if _replicas_of(port)]
    for name, each in ("Primaries", primaries), ("Replicas", costs.values()):
        click.echo(f"{name}: {' + '.join(f'{cost:.0f}' for cost in each)} µs a move")
    over_mean = max(primaries) * len(primaries) / sum(primaries)
    click.echo(f"The busiest primary does {over_mean:.2f} × the mean.")
    if over_mean > MOST_OVER_MEAN:
        raise click.ClickException(f"The target is {MOST_OVER_MEAN} ×.")


def _replicas_of(port: int) -> int:
    with Redis(HOST, port, decode_responses=True) as client:
        role = client.role()
    return len(role[2]) if role[0] == "master" else 0


if __name__ == "__main__":
    main()
