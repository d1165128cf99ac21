"""The web process: `python -m server.launcher.web FD [MODULE:APPLICATION]`.

Daphne's own command would put the working directory first on the import path.
"""

import asyncio
import socket
import sys
import warnings
from pkgutil import resolve_name

import uvloop

# Daphne makes its event loop as it is imported, and uvloop's takes less time for each wake-up.
# It has no other way to be given one, though Python 3.14 deprecates this.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from server.web.daphne_server import WebServer


def run(listener: socket.socket, application: str = "server.asgi:application") -> None:
    WebServer(resolve_name(application), listener).run()


if __name__ == "__main__":
    run(socket.socket(fileno=int(sys.argv[1])), *sys.argv[2:])
