"""One connection to a primary, on which commands go in batches and are answered once replicated."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ReadOnlyError, ResponseError

from games import metrics
from games.store.connections import TIMEOUT_S
from server.redis_clients import CLUSTER_TIMEOUT_S

logger = logging.getLogger(__name__)

# A busy process sends no more often than this, as a round trip costs it more than several commits.
GATHER_S = 0.008
# After this long, the replicas are counted again, in case the one that is awaited has gone.
WAIT_MS = 100
# How often a single Redis that has never had a replica is asked whether it has one now.
COUNT_EVERY_S = 1

# hiredis's own annotation allows only a tuple of one.
_pack: Callable[[Any], bytes] = hiredis.pack_command
_ROLE = _pack(("ROLE",))


class _Command(NamedTuple):
    packed: bytes
    reply: asyncio.Future[Any]


class Primary:
    """Commands that come while a batch is under way share the next round trip.

    WAIT speaks only of its own connection's writes, so it ends each batch. ROLE follows it, to
    say how many replicas are connected and whether this is still the primary.
    """

    def __init__(self, name: str, connection: AbstractConnection, *, in_cluster: bool) -> None:
        self.expects_replicas = in_cluster
        self._in_cluster = in_cluster
        self._name = name
        self._connection = connection
        self._waiting: list[_Command] = []
        self._is_urgent = self._is_sending = False
        self._sent_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._sender: asyncio.Task[None] | None = None
        # None until they have been counted.
        self._replicas: int | None = None
        self._count_at = 0.0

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
        batch, self._waiting = self._waiting, []
        self._sent_at, self._is_urgent = time.monotonic(), False
        try:
            async with asyncio.timeout(TIMEOUT_S):
                replies = await self._send([command.packed for command in batch])
        except Exception as error:
            if self._in_cluster:
                # Those who wait would meet the same, while another node may have taken over.
                batch, self._waiting = batch + self._waiting, []
            replies = [error] * len(batch)
        for command, reply in zip(batch, replies, strict=True):
            if command.reply.cancelled():
                continue
            if isinstance(reply, Exception):
                command.reply.set_exception(reply)
            else:
                command.reply.set_result(reply)
        self._is_sending = False
        if self._waiting:
            self._send_when_due()

    async def _send(self, commands: list[bytes]) -> list[Any]:
        if not self.expects_replicas and time.monotonic() < self._count_at:
            return await self._exchange(commands)
        *replies, copies, role = await self._exchange([*commands, self._wait(), _ROLE])
        while True:
            # A hosted Redis may forbid either command, and then nothing can be waited for.
            is_forbidden = isinstance(role, Exception) or isinstance(copies, Exception)
            is_demoted = isinstance(role, list) and role[0] != "master"
            awaited = self._replicas or 0
            connected = 0 if is_forbidden or is_demoted else len(role[2])
            if not is_demoted:
                self._note_replicas(connected)
            # A node that has lost a replica may itself be the one that is cut off, and replaced.
            # If so, it refuses the next try.
            if is_demoted or (self._in_cluster and connected < awaited):
                doubt = ReadOnlyError(f"{self._name} may no longer be the primary.")
                return [each if isinstance(each, Exception) else doubt for each in replies]
            if is_forbidden or copies >= connected:
                break
            copies, role = await self._exchange([self._wait(), _ROLE])
        self._count_at = time.monotonic() + COUNT_EVERY_S
        if self.expects_replicas and not connected:
            metrics.UNREPLICATED_BATCHES.inc()
        return replies

    def _wait(self) -> bytes:
        return _pack(("WAIT", self._replicas or 0, WAIT_MS))

    def _note_replicas(self, count: int) -> None:
        before, self._replicas = self._replicas, count
        self.expects_replicas |= count > 0
        if count == before or not self.expects_replicas:
            return
        metrics.REPLICAS.labels(self._name).set(count)
        if not count:
            logger.warning(
                "Redis at %s has no replica. Its moves are acknowledged with one copy.", self._name
            )
        elif before == 0:
            logger.warning("Redis at %s has a replica, which acks now wait for.", self._name)

    async def _exchange(self, commands: list[bytes]) -> list[Any]:
        """Each command's reply or refusal. Any other error disconnects, leaving no reply behind."""
        replies: list[Any] = []
        async with asyncio.timeout(CLUSTER_TIMEOUT_S if self._in_cluster else None):
            await self._connection.send_packed_command(b"".join(commands))
            for _ in commands:
                try:
                    replies.append(await self._connection.read_response())
                except ResponseError as refusal:
                    replies.append(refusal)
        return replies
