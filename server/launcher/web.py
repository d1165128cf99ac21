"""The web process: `python -m server.launcher.web FD [MODULE:APPLICATION]`.

Daphne's own command would put the working directory first on the import path.
"""

import gc
import socket
import sys
from pkgutil import resolve_name

from daphne.server import Server
from twisted.internet import reactor

KEEPALIVE = {"ping_interval": 10, "ping_timeout": 20}
ALLOCATIONS_PER_COLLECTION = 10_000
# After each system call the event loop waits this long for a view's thread. Python's own is 5 ms.
SWITCH_INTERVAL_S = 0.0005


def run(descriptor: str, application: str = "server.asgi:application") -> None:
    listener = socket.socket(fileno=int(descriptor))
    listener.setblocking(False)

    def adopt_listener() -> None:
        # Close with 1009 or 1007 on a frame that is too large or not UTF-8, not without a word.
        server.ws_factory.setProtocolOptions(failByDrop=False)
        # Daphne's own way to take over a socket assumes IPv4.
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)

    server = Server(
        resolve_name(application), ["adopted"], ready_callable=adopt_listener, **KEEPALIVE
    )
    server.endpoints.clear()  # The constructor insists on one.
    _calm_the_collector()
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    server.run()


def _calm_the_collector() -> None:
    """Every socket waits while it runs, and by default it keeps scanning what is still in use."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)


if __name__ == "__main__":
    run(*sys.argv[1:])
