"""What one guest's long game costs a bystander: python -m bench.long_game

The guest keeps reopening 15 sockets and moving, within every limit, while a bystander makes ten
moves a second in another race. Rounds with a game of 50 actions alternate with rounds in which it
is nearly as long as a game can be.
"""

import asyncio
import sys
import time
from itertools import count
from statistics import fmean, median
from typing import Any

import click

from bench.races import SeatPlan, create_players, start_race
from bench.raw_socket import RawSocket
from bench.servers import real_server
from games.race.history import MAX_ACTIONS

TARGET = 3
SOCKETS = 15
# Just inside the limit on new sockets for an address.
OPENINGS_A_SECOND = 19
MOVES_A_SECOND = 10
BURST = 1500


class Tab:
    """A socket that plays a card to a cell and takes it back, for ever."""

    def __init__(self) -> None:
        self.socket = RawSocket(self._on_message)
        self.has_snapshot = asyncio.Event()
        self._acks: asyncio.Queue[None] = asyncio.Queue()

    async def open(self, address: str, plan: SeatPlan) -> "Tab":
        await self.socket.open(address, plan)
        await self.has_snapshot.wait()
        return self

    async def play(self, seqs: range) -> None:
        for seq in seqs:
            self.socket.send(
                seq=seq, **{"type": "move", "move": "1a"} if seq % 2 else {"type": "undo"}
            )
        for _ in seqs:
            await self._acks.get()

    def _on_message(self, message: dict[str, Any]) -> None:
        if message["type"] == "snapshot":
            self.has_snapshot.set()
        elif message["type"] == "ack":
            self._acks.put_nowait(None)
        elif message["type"] != "progress":
            raise RuntimeError(f"The server said {message}")


async def keep_moving(tab: Tab, first_seq: int, latencies_s: list[float]) -> None:
    for seq in count(first_seq):
        began = time.perf_counter()
        await tab.play(range(seq, seq + 1))
        latencies_s.append(time.perf_counter() - began)
        await asyncio.sleep(1 / MOVES_A_SECOND)


async def keep_reopening(address: str, plan: SeatPlan) -> None:
    """Keep opening sockets and closing the oldest.

    Their messages are not parsed, since that would delay the bystander, who shares this process.
    """
    sockets: list[RawSocket] = []
    try:
        while True:
            if len(sockets) == SOCKETS - 1:
                sockets.pop(0).close()
            sockets.append(RawSocket(None))
            await sockets[-1].open(address, plan)
            await asyncio.sleep(1 / OPENINGS_A_SECOND)
    finally:
        for socket in sockets:
            socket.close()


async def mean_ack_s(address: str, actions: int, seconds: float) -> float:
    guest, bystander = (start_race(address, [token])[0] for token in create_players(address, 2))
    for first in range(1, actions + 1, BURST):
        tab = await Tab().open(address, guest)
        await tab.play(range(first, min(first + BURST, actions + 1)))
        tab.socket.close()
    mover, watched = await Tab().open(address, guest), await Tab().open(address, bystander)
    latencies_s: list[float] = []
    work = asyncio.gather(
        keep_reopening(address, guest),
        keep_moving(mover, actions + 1, []),
        keep_moving(watched, 1, latencies_s),
    )
    done, _ = await asyncio.wait([work], timeout=seconds)
    if done:
        work.result()
    work.cancel()
    await asyncio.gather(work, return_exceptions=True)
    for tab in mover, watched:
        tab.socket.close()
    return fmean(latencies_s)


@click.command(help=__doc__)
@click.option("--rounds", default=3, show_default=True)
@click.option("--seconds", default=20, show_default=True, help="Of each round.")
def main(rounds: int, seconds: int) -> None:
    longest = MAX_ACTIONS - 2 * MOVES_A_SECOND * seconds
    ratios = []
    with real_server(FRICELLE_RATE_LIMITS="on") as server:
        for _ in range(rounds):
            short, long = (
                asyncio.run(mean_ack_s(server.address, n, seconds)) for n in (50, longest)
            )
            ratios.append(long / short)
            click.echo(
                f"Mean ack: {short * 1e3:.1f} ms beside 50 actions, "
                f"{long * 1e3:.1f} ms beside {longest:,}."
            )
    click.echo(f"The ratio is {median(ratios):.2f}; the target is {TARGET}.")
    sys.exit(median(ratios) > TARGET)


if __name__ == "__main__":
    main()
