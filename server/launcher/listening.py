"""The web server's port. The launcher holds it, so visitors queue while the server restarts."""

import errno
import http.client
import socket
from contextlib import closing
from urllib.parse import urlsplit

from server.launcher import LaunchError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=socket.SOMAXCONN, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        raise LaunchError(_explain(error, host, port)) from None


def is_healthy(url: str) -> bool:
    # urllib would send this through the proxy that the environment names.
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=10)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == http.client.OK
        except (OSError, http.client.HTTPException):
            return False


def _explain(error: Exception, host: str, port: int) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return f"Port {port} is in use. Stop what is using it, or choose another with --port."
        case errno.EACCES:
            return f"Only an administrator may use port {port}. Choose one above 1023 with --port."
        case _:
            return (
                f"Cannot listen on {host!r}: {error}. --host takes one of this machine's "
                "addresses, or 0.0.0.0 for all of them."
            )
