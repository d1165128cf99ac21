"""A WebSocket that cannot make the process hold more than a few MB, in either direction."""

import asyncio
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
        if self._bytes.take(len(data)):
            # This skips Autobahn's dataReceived, which only colours an unread debug message.
            self._dataReceived(data)
        else:
            self.dropConnection(abort=True)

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
