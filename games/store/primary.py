"""One connection to a primary, on which commands go in batches and are answered once replicated."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ReadOnlyError, ResponseError

from games import metrics
from games.store.connections import TIMEOUT_S
from games.store.replicas import Replicas
from server.redis_clients import CLUSTER_TIMEOUT_S

# A busy process sends no more often than this, as a round trip costs it more than several commits.
GATHER_S = 0.008
# After this long, the replicas are counted again, and the commands that have come meanwhile run.
WAIT_MS = 100

# hiredis's own annotation allows only a tuple of one.
_pack: Callable[[Any], bytes] = hiredis.pack_command
_ROLE = _pack(("ROLE",))


class _Command(NamedTuple):
    packed: bytes
    reply: asyncio.Future[Any]


class _Batch(NamedTuple):
    """Commands that have run, and whose replies are held until the replicas have them."""

    commands: list[_Command]
    replies: list[Any]
    # How far the primary's stream of writes had come after them.
    offset: int
    ran_at: float


class Primary:
    """Commands that come while a batch is under way share the next round trip.

    WAIT speaks only of its own connection's writes, so it ends each batch. ROLE follows it, to
    say how far the replicas have come and whether this is still the primary. A slow replica holds
    back replies, but not later commands, since a move is timed when it runs.
    """

    def __init__(self, name: str, connection: AbstractConnection, *, in_cluster: bool) -> None:
        self.replicas = Replicas(name, in_cluster=in_cluster)
        self._in_cluster = in_cluster
        self._name = name
        self._connection = connection
        self._waiting: list[_Command] = []
        self._held: deque[_Batch] = deque()
        self._is_urgent = self._is_sending = False
        self._sent_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._sender: asyncio.Task[None] | None = None

    def run(self, *command: Any, can_wait: bool = False) -> asyncio.Future[Any]:
        """The command's reply or refusal. After an outage, it may or may not have run."""
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append(_Command(_pack(command), reply))
        self._is_urgent |= not can_wait
        if not self._is_sending:
            self._send_when_due()
        return reply

    def _send_when_due(self) -> None:
        wait_s = 0 if self._is_urgent else self._sent_at + GATHER_S - time.monotonic()
        if wait_s <= 0:
            self._start_sending()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(wait_s, self._start_sending)

    def _start_sending(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._is_sending = None, True
        self._sender = asyncio.create_task(self._send_waiting())

    async def _send_waiting(self) -> None:
        commands, self._waiting = self._waiting, []
        self._sent_at, self._is_urgent = time.monotonic(), False
        try:
            if self.replicas.need_counting():
                await self._send_and_wait(commands)
            else:
                _answer(commands, await self._exchange([each.packed for each in commands]))
        except Exception as error:
            if self._in_cluster:
                # Those who wait would meet the same, while another node may have taken over.
                commands, self._waiting = commands + self._waiting, []
            while self._held:
                commands += self._held.pop().commands
            _answer(commands, [error] * len(commands))
        self._is_sending = False
        if self._held:
            self._start_sending()
        elif self._waiting:
            self._send_when_due()

    async def _send_and_wait(self, commands: list[_Command]) -> None:
        """Run the commands, and answer those, and any earlier ones, that the replicas have."""
        awaited = len(self.replicas.offsets)
        ending = _pack(("WAIT", awaited, WAIT_MS)), _ROLE
        *replies, copies, role = await self._exchange([*(c.packed for c in commands), *ending])
        if isinstance(role, list) and role[0] != "master":
            raise ReadOnlyError(f"{self._name} is no longer the primary.")
        # A hosted Redis may forbid either command, and then nothing can be waited for.
        is_refused = isinstance(role, Exception) or isinstance(copies, Exception)
        offset, connected = (0, []) if is_refused else role[1:]
        self.replicas.count(offset, connected)
        count = len(self.replicas.offsets)
        if count < awaited and (self._in_cluster or is_refused):
            # A node that has lost a replica may itself be the one that is cut off, and a refusal
            # may be passing. The next try tells.
            raise ReadOnlyError(f"{self._name} may no longer be the primary.")
        for command, reply in zip(commands, replies, strict=True):
            if isinstance(reply, Exception):
                # It needs no copy, and its caller may have to send it again.
                _answer([command], [reply])
        if commands:
            self._held.append(_Batch(commands, replies, offset, self._sent_at))
        is_all_copied = is_refused or copies >= count
        self._release(offset if is_all_copied else min(self.replicas.offsets))

    def _release(self, copied_offset: int) -> None:
        """Answer the batches that the replicas have, and fail those that have waited too long."""
        while self._held and self._held[0].offset <= copied_offset:
            batch = self._held.popleft()
            _answer(batch.commands, batch.replies)
            if self.replicas.are_expected and not self.replicas.offsets:
                metrics.UNREPLICATED_BATCHES.inc()
        while self._held and time.monotonic() > self._held[0].ran_at + TIMEOUT_S:
            commands = self._held.popleft().commands
            error = TimeoutError(f"The replicas of {self._name} do not answer.")
            _answer(commands, [error] * len(commands))

    async def _exchange(self, commands: list[bytes]) -> list[Any]:
        """Each command's reply or refusal. Any other error disconnects, leaving no reply behind."""
        replies: list[Any] = []
        async with asyncio.timeout(CLUSTER_TIMEOUT_S if self._in_cluster else TIMEOUT_S):
            await self._connection.send_packed_command(b"".join(commands))
            for _ in commands:
                try:
                    replies.append(await self._connection.read_response())
                except ResponseError as refusal:
                    replies.append(refusal)
        return replies


def _answer(commands: list[_Command], replies: list[Any]) -> None:
    for command, reply in zip(commands, replies, strict=True):
        if command.reply.done():
            continue
        if isinstance(reply, Exception):
            command.reply.set_exception(reply)
        else:
            command.reply.set_result(reply)
