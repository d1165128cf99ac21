"""The web process: `python -m server.launcher.web FD [MODULE:APPLICATION]`.

Daphne's own command would put the working directory first on the import path.
"""

import gc
import resource
import socket
import sys
from contextlib import suppress
from pkgutil import resolve_name

from server.web.daphne_server import WebServer

ALLOCATIONS_PER_COLLECTION = 10_000
# After each system call the event loop waits this long for a view's thread. Python's own is 5 ms.
SWITCH_INTERVAL_S = 0.0005
OPEN_FILES = 65_536


def run(listener: socket.socket, application: str = "server.asgi:application") -> None:
    server = WebServer(resolve_name(application), listener)
    _calm_the_collector()
    _allow_many_sockets()
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    server.run()


def _calm_the_collector() -> None:
    """Every socket waits while it runs, and by default it keeps scanning what is still in use."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)


def _allow_many_sockets() -> None:
    """The usual limit is 1,024, or 256 on macOS."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


if __name__ == "__main__":
    run(socket.socket(fileno=int(sys.argv[1])), *sys.argv[2:])
