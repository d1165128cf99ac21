"""A WebSocket client that costs next to nothing, since it shares the cores with what it measures.

It knows only what Fricelle sends: whole, uncompressed frames.
"""

import asyncio
from collections.abc import Callable
from typing import Any, cast

import orjson
from websockets.frames import Frame, Opcode

from bench.races import SeatPlan

_LENGTH_BYTES = {126: 2, 127: 8}


def handshake(address: str, plan: SeatPlan) -> bytes:
    return (
        f"GET /ws/v1/races/{plan.code} HTTP/1.1\r\nHost: {address}\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        f"Sec-WebSocket-Version: 13\r\nAuthorization: Bearer {plan.token}\r\n\r\n"
    ).encode()


def frame(data: bytes, opcode: Opcode = Opcode.TEXT) -> bytes:
    return Frame(opcode, data).serialize(mask=True)


class RawSocket(asyncio.Protocol):
    def __init__(self, on_message: Callable[[dict[str, Any]], None] | None) -> None:
        """Pass each message to `on_message`. Without one, messages are read and dropped."""
        self.closed = asyncio.Event()
        self._on_message = on_message
        self._unread = b""
        self._upgraded: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def open(self, address: str, plan: SeatPlan) -> None:
        host, port = address.split(":")
        await asyncio.get_running_loop().create_connection(lambda: self, host, int(port))
        self._transport.write(handshake(address, plan))
        await self._upgraded

    def send(self, **message: object) -> None:
        self._write(frame(orjson.dumps(message)))

    def close(self) -> None:
        self._write(frame(b"", Opcode.CLOSE))
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        self.closed.set()
        if not self._upgraded.done():
            self._upgraded.set_exception(ConnectionError(f"No upgrade: {self._unread[:80]!r}"))

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if not self._upgraded.done():
            head, is_whole, rest = self._unread.partition(b"\r\n\r\n")
            if not (is_whole and head.startswith(b"HTTP/1.1 101")):
                return
            self._unread = rest
            self._upgraded.set_result(None)
        while len(self._unread) >= 2 and self._read_frame():
            pass

    def _read_frame(self) -> bool:
        """Handle the next frame, or return False if it has not all arrived."""
        unread = self._unread
        start = 2 + _LENGTH_BYTES.get(unread[1], 0)
        end = start + (int.from_bytes(unread[2:start]) if start > 2 else unread[1])
        if len(unread) < end:
            return False
        self._unread = unread[end:]
        match unread[0] & 0x0F:
            case Opcode.TEXT if self._on_message:
                self._on_message(orjson.loads(unread[start:end]))
            case Opcode.PING:
                self._write(frame(unread[start:end], Opcode.PONG))
            case Opcode.CLOSE:
                self.close()
        return True

    def _write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)
