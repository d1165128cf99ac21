"""An HTTP request whose body has a limit. Daphne reads a whole body before Django sees any."""

import asyncio
import json
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

MAX_BODY_BYTES = 4 * 1024 * 1024
# Closing while the client still sends would reset the connection before it has read the refusal.
LINGER_S = 2

_BODY = json.dumps({"code": "too_large", "message": "A request may be 4 MB at most."})
_REFUSAL = (
    "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: application/json\r\n"
    f"Content-Length: {len(_BODY)}\r\n\r\n{_BODY}"
).encode()


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0
    _is_refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > MAX_BODY_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > MAX_BODY_BYTES:
            self._refuse()
        if not self._is_refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self._is_refused:
            self.transport.loseConnection()
        else:
            super().requestReceived(*request_line)

    def process(self) -> None:
        super().process()
        if self.transport is None:
            # It has become a socket, and this cycle would outlive it until a full collection.
            self.channel.requests.clear()

    def _refuse(self) -> None:
        if not self._is_refused:
            self._is_refused = True
            self.transport.write(_REFUSAL)
            asyncio.get_running_loop().call_later(LINGER_S, self.transport.loseConnection)


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        return channel
