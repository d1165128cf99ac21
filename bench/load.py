"""One round: every socket plays its line, sending each move as soon as the last is answered."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

import orjson
from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

from bench.delivery import EchoInbox, RaceInbox
from bench.servers import Server

TIMEOUT_S = 180


@dataclass(frozen=True)
class LoadRound:
    moves: int
    cpu_s: float
    wall_s: float
    latencies_s: Sequence[float]
    # How many sockets met each fault.
    faults: Counter[str]

    @property
    def cpu_per_move_s(self) -> float:
        return self.cpu_s / self.moves


async def play_round(server: Server, inboxes: Sequence[EchoInbox]) -> LoadRound:
    latencies_s: list[float] = []
    async with AsyncExitStack() as stack:
        sockets = [await _open_socket(stack, server, inbox) for inbox in inboxes]
        await asyncio.to_thread(server.settle)
        cpu_before_s, began_s = server.cpu_s(), time.perf_counter()
        # What has not arrived by then counts as lost.
        with suppress(TimeoutError):
            async with asyncio.timeout(TIMEOUT_S), asyncio.TaskGroup() as players:
                for socket, inbox in zip(sockets, inboxes, strict=True):
                    players.create_task(_play(socket, inbox, latencies_s))
        cpu_s, wall_s = server.cpu_s() - cpu_before_s, time.perf_counter() - began_s
    moves = sum(len(inbox.plan.line) for inbox in inboxes)
    faults = Counter(fault for inbox in inboxes for fault in inbox.faults())
    return LoadRound(moves, cpu_s, wall_s, latencies_s, faults)


async def _open_socket(stack: AsyncExitStack, server: Server, inbox: EchoInbox) -> ClientConnection:
    socket = await stack.enter_async_context(
        connect(
            f"ws://{server.address}/ws/v1/races/{inbox.plan.code}",
            additional_headers={"Authorization": f"Bearer {inbox.plan.token}"},
            proxy=None,
            open_timeout=TIMEOUT_S,
            ping_interval=None,
            max_queue=None,
        )
    )
    if isinstance(inbox, RaceInbox):
        # The first snapshot belongs to the set-up.
        async with asyncio.timeout(TIMEOUT_S):
            inbox.receive(orjson.loads(await socket.recv()))
    return socket


async def _play(socket: ClientConnection, inbox: EchoInbox, latencies_s: list[float]) -> None:
    with suppress(ConnectionClosed):
        for seq, move in enumerate(inbox.plan.line, start=1):
            sent_s = time.perf_counter()
            await socket.send(orjson.dumps({"type": "move", "seq": seq, "move": move}), text=True)
            while len(inbox.answered) < seq:
                if not inbox.expects_more:
                    return
                inbox.receive(orjson.loads(await socket.recv(decode=False)))
            latencies_s.append(time.perf_counter() - sent_s)
        while inbox.expects_more:
            inbox.receive(orjson.loads(await socket.recv(decode=False)))
