"""One full room and its spectators: `python -m bench.crowd`.

Everyone must get every ack and final state. What a spectator is sent must stay under a bound that
depends on the race's length and not on its moves.
"""

import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace

import click
import orjson
from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection

from bench import races
from bench.delivery import RaceInbox
from bench.load import PATIENCE_S, open_socket
from bench.servers import Server, real_server
from games.race.state import MAX_SEATS

PACES_S = {"human": 1.0, "flat out": 0.0}
# What docs/api.md promises: ten updates a second, and two in a full room.
PROGRESS_INTERVAL_S = 0.1
SEAT_UPDATES_PER_S = 100
# More than a seat takes in a frame, with the longest name that the benchmark gives.
SEAT_BYTES = 400
# At the start and the finish, with one to spare.
SNAPSHOTS = 3


@dataclass
class Listener:
    socket: ClientConnection
    inbox: RaceInbox
    frames: int = 0
    size: int = 0
    started_s: float = 0.0
    heard_s: float = 0.0

    async def hear(self) -> None:
        frame = await self.socket.recv(decode=False)
        self.frames, self.size = self.frames + 1, self.size + len(frame)
        self.inbox.receive(orjson.loads(frame))
        self.heard_s = time.perf_counter()
        if not self.started_s and self.inbox.race_status == "racing":
            self.started_s = self.heard_s

    async def follow(self) -> None:
        with suppress(ConnectionClosed):
            while self.inbox.expects_more:
                await self.hear()

    async def play(self, pause_s: float, latencies_s: list[float]) -> None:
        with suppress(ConnectionClosed):
            while not self.started_s:
                await self.hear()
            for seq, move in enumerate(self.inbox.part.line, start=1):
                await asyncio.sleep(pause_s * random.uniform(0.5, 1.5))
                sent_s = time.perf_counter()
                action = orjson.dumps({"type": "move", "seq": seq, "move": move})
                await self.socket.send(action, text=True)
                while len(self.inbox.answered) < seq and self.inbox.expects_more:
                    await self.hear()
                latencies_s.append(time.perf_counter() - sent_s)
        await self.follow()


async def race(server: Server, tokens: Sequence[str], spectators: int, pause_s: float) -> bool:
    """Print the figures of one race, and return whether it passed."""
    parts = races.open_race(server.address, tokens)
    watching = replace(parts[0], token="")
    inboxes = [RaceInbox(part) for part in parts]
    inboxes += [RaceInbox(watching, plays=False) for _ in range(spectators)]
    latencies_s: list[float] = []
    async with AsyncExitStack() as stack:
        everyone = [Listener(await open_socket(stack, server, each), each) for each in inboxes]
        racers, audience = everyone[: len(parts)], everyone[len(parts) :]
        await asyncio.to_thread(server.settle)
        for listener in everyone:
            await _skip_lobby(listener)
        cpu_before_s, began_s = server.cpu_s(), time.perf_counter()
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_S), asyncio.TaskGroup() as tasks:
                for racer in racers:
                    tasks.create_task(racer.play(pause_s, latencies_s))
                for spectator in audience:
                    tasks.create_task(spectator.follow())
                start = f"/races/{watching.code}/start"
                await asyncio.to_thread(races.post, server.address, start, tokens[0])
        cpu_s, wall_s = server.cpu_s() - cpu_before_s, time.perf_counter() - began_s

    frames, size = max(each.frames for each in audience), max(each.size for each in audience)
    most_frames, most_size = bounds(len(parts), wall_s)
    faults = Counter(fault for inbox in inboxes for fault in inbox.faults())
    starts, ends = [each.started_s for each in racers], [each.heard_s for each in everyone]
    latencies_s.sort()
    click.echo(
        f"  {len(latencies_s)} moves in {wall_s:.1f} s; web process {cpu_s / wall_s:.0%} busy\n"
        f"  ack: median {latencies_s[len(latencies_s) // 2] * 1000:.0f} ms,"
        f" slowest {latencies_s[-1] * 1000:.0f} ms\n"
        f"  first to last racer at the start: {(max(starts) - min(starts)) * 1000:.0f} ms;"
        f" first to last socket at the finish: {(max(ends) - min(ends)) * 1000:.0f} ms\n"
        f"  a spectator: {frames / wall_s:.1f} frames/s (bound {most_frames / wall_s:.1f}),"
        f" {size / wall_s / 1000:.1f} kB/s (bound {most_size / wall_s / 1000:.1f})"
    )
    for fault, count in faults.items():
        click.echo(f"  {count} sockets: {fault}")
    return not faults and frames <= most_frames and size <= most_size


def bounds(seats: int, wall_s: float) -> tuple[float, float]:
    """Frames and bytes for one spectator. Each ending may bring one update forward."""
    updates = 1 + wall_s / max(PROGRESS_INTERVAL_S, seats / SEAT_UPDATES_PER_S)
    frames = updates + seats + SNAPSHOTS
    return frames, frames * seats * SEAT_BYTES


async def _skip_lobby(listener: Listener) -> None:
    """Read the news of everyone's arrival, which belongs to the set-up."""
    await listener.socket.send('{"type": "ping"}')
    while (message := orjson.loads(await listener.socket.recv()))["type"] != "pong":
        listener.inbox.receive(message)


@click.command(help=__doc__)
@click.option("--racers", default=MAX_SEATS, type=click.IntRange(1, MAX_SEATS), show_default=True)
@click.option("--spectators", default=200, type=click.IntRange(1), show_default=True)
@click.option("--pace", "paces", multiple=True, type=click.Choice([*PACES_S]), default=[*PACES_S])
def main(racers: int, spectators: int, paces: Sequence[str]) -> None:
    passed = []
    with real_server() as server:
        tokens = races.create_players(server.address, racers)
        for pace in paces:
            click.echo(f"{racers} racers and {spectators} spectators, {pace}:")
            passed.append(asyncio.run(race(server, tokens, spectators, PACES_S[pace])))
    click.echo("Everything was delivered, within the bounds." if all(passed) else "FAILED")
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
