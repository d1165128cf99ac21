"""A relay that adds latency. Chromium's own emulation does not delay a WebSocket's frames."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer

from bench.servers import HOST

LATENCY_MS = 200


class _Relay(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64


@contextmanager
def with_latency(address: str) -> Iterator[str]:
    """Yield an address that leads to `address`, with LATENCY_MS added to each round trip."""
    host, port = address.split(":")

    class Connection(BaseRequestHandler):
        def handle(self) -> None:
            time.sleep(LATENCY_MS / 1000)  # TCP's handshake.
            with socket.create_connection((host, int(port))) as far:
                outward = threading.Thread(target=_carry, args=(self.request, far), daemon=True)
                outward.start()
                _carry(far, self.request)
                outward.join()

    with _Relay((HOST, 0), Connection) as relay:
        threading.Thread(target=relay.serve_forever).start()
        try:
            yield f"{HOST}:{relay.server_address[1]}"
        finally:
            relay.shutdown()


def _carry(source: socket.socket, target: socket.socket) -> None:
    """Forward bytes one way, delayed. Reading goes on meanwhile, so that delays do not add up."""
    in_flight: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def read() -> None:
        with suppress(OSError):
            while chunk := source.recv(1 << 16):
                in_flight.put((time.monotonic() + LATENCY_MS / 2000, chunk))
        in_flight.put((0, b""))

    threading.Thread(target=read, daemon=True).start()
    with suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for due, chunk in iter(in_flight.get, (0, b"")):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(chunk)
        target.shutdown(socket.SHUT_WR)
