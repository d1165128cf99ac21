"""A WebSocket that cannot make the process hold more than a few MB, in either direction."""

import asyncio
import struct
from functools import lru_cache
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.sockets.token_bucket import TokenBucket

MAX_UNSENT_BYTES = 2 * 1024 * 1024
# Reading pauses while the consumer has this much to get through.
MAX_WAITING_FRAMES = 64
LARGE_FRAME_BYTES = 4096
POLL_S = 0.01
# The consumer counts messages. These also catch what never becomes one.
BYTES_ALLOWED = (3 * 1024 * 1024, 16 * 1024)
CONTROL_FRAMES_ALLOWED = (200, 10)
SERVICE_RESTART = 1012

# From RFC 6455, section 5.2.
_WHOLE_TEXT, _MASKED, _LONGEST_SHORT = 0x81, 0x80, 125


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    # Bytes written since the transport said that its buffer was full. None while it is not.
    _unsent: int | None = None
    _is_paused = False

    def connectionMade(self) -> None:
        self._bytes = TokenBucket(*BYTES_ALLOWED)
        self._control_frames = TokenBucket(*CONTROL_FRAMES_ALLOWED)
        # In place of the HTTP channel that this connection began as.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        super().connectionMade()

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # This future's result is the socket, a cycle that only a full collection frees.
        del self.is_closed

    def close_for_restart(self) -> None:
        # Autobahn's sendClose() refuses this standard code.
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=SERVICE_RESTART)

    # Reading

    def dataReceived(self, data: bytes) -> None:
        if not self._bytes.take(len(data)):
            self.dropConnection(abort=True)
        elif self._is_between_messages() and (text := _short_text_in(data)):
            self.onMessage(text, False)
        else:
            # This skips Autobahn's dataReceived, which only colours an unread debug message.
            self._dataReceived(data)

    def _is_between_messages(self) -> bool:
        """Whether Autobahn holds no part of a message, and awaits no sign of life."""
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def processControlFrame(self) -> Any:
        if not self._control_frames.take():
            self.dropConnection(abort=True)
            return False
        return super().processControlFrame()

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        super().onMessage(payload, is_binary)
        is_backed_up = self.application_queue.qsize() >= MAX_WAITING_FRAMES
        if not self._is_paused and (is_backed_up or len(payload) > LARGE_FRAME_BYTES):
            self._is_paused = True
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(POLL_S, self._resume_when_consumed)

    def _resume_when_consumed(self) -> None:
        if self.state == self.STATE_OPEN and not self.application_queue.empty():
            asyncio.get_running_loop().call_later(POLL_S, self._resume_when_consumed)
        else:
            self._is_paused = False
            self.transport.resumeProducing()

    # Writing, as the transport's producer

    def send_text(self, text: str) -> None:
        """Send a message without the layers above, which cost more than the writing does."""
        if self.state == self.STATE_OPEN:
            self.sendData(_frame_of(text))

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self._unsent is not None:
            self._unsent += len(data)
            if self._unsent > MAX_UNSENT_BYTES:
                self.dropConnection(abort=True)
                return
        if rest := data[self._write_now(data) :]:
            self.transport.write(rest)

    def _write_now(self, data: bytes) -> int:
        """Write straight to the socket if nothing is queued, and return how many bytes went.

        Twisted would first ask the system whether there is room, which costs time.
        """
        transport = self.transport
        if not transport.connected or transport.dataBuffer or transport._tempDataBuffer:
            return 0
        written = transport.writeSomeData(data)
        # Otherwise an error, which Twisted will meet again and handle.
        return written if isinstance(written, int) else 0

    def pauseProducing(self) -> None:
        self._unsent = self._unsent or 0

    def resumeProducing(self) -> None:
        self._unsent = None

    def stopProducing(self) -> None:
        pass


def _short_text_in(data: bytes) -> bytes | None:
    """The text, if the data is exactly one short frame of ASCII, as nearly every move is."""
    length = len(data) - 6
    if not (
        0 < length <= _LONGEST_SHORT and data[0] == _WHOLE_TEXT and data[1] == _MASKED | length
    ):
        return None
    mask = (data[2:6] * 32)[:length]
    text = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    return text if text.isascii() else None


@lru_cache(maxsize=1)  # The sockets of a room are sent the same text in turn.
def _frame_of(text: str) -> bytes:
    payload = text.encode()
    if (length := len(payload)) <= _LONGEST_SHORT:
        return struct.pack("!BB", _WHOLE_TEXT, length) + payload
    if length <= 0xFFFF:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, length) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, length) + payload
