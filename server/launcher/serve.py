"""`fricelle serve`: start everything in order, keep it running, stop it in the reverse order."""

import os
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from server import environment
from server.addresses import Addresses
from server.launcher import LaunchError
from server.launcher.banner import banner
from server.launcher.child import python_child
from server.launcher.listening import is_healthy, listen
from server.launcher.locks import lock_data_directory
from server.launcher.redis_server import redis_for
from server.launcher.supervision import kept_alive

START_TIMEOUT_S = 120
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def serve(addresses: Addresses, data_dir: Path) -> None:
    """Run until a signal says to stop."""
    for number in STOP_SIGNALS:
        # nohup asks for hang-ups to be ignored.
        if (number, signal.getsignal(number)) != (signal.SIGHUP, signal.SIG_IGN):
            signal.signal(number, _stop)
    with suppress(KeyboardInterrupt), ExitStack() as running:
        addresses = _start(running, addresses, data_dir)
        print(banner(addresses, data_dir), flush=True)
        while True:
            time.sleep(1)


def _start(running: ExitStack, addresses: Addresses, data_dir: Path) -> Addresses:
    lock = running.enter_context(lock_data_directory(data_dir))
    listener = running.enter_context(listen(addresses.host, addresses.port))
    addresses = replace(addresses, port=listener.getsockname()[1])
    os.environ.update(
        addresses.as_environment(),
        FRICELLE_DATA=str(data_dir),
        # A shell that is set up for another Django project must not redirect this one.
        DJANGO_SETTINGS_MODULE="server.settings",
    )
    running.enter_context(redis_for(data_dir, [lock]))

    with python_child("set-up", "django", "prepare", inherited_fds=[lock]) as preparation:
        if preparation.wait() != 0:
            raise LaunchError("Could not prepare the database and the static files; see above.")

    port = listener.fileno()
    worker = python_child("worker", "django", "worker", inherited_fds=[lock])
    web = python_child("web server", "server.launcher.web", str(port), inherited_fds=[lock, port])
    running.enter_context(worker)
    running.enter_context(web)
    if not web.wait_until(lambda: is_healthy(addresses.local_url), START_TIMEOUT_S):
        raise LaunchError("The web server did not start; see above.")
    running.enter_context(kept_alive(worker))
    running.enter_context(kept_alive(web))
    running.enter_context(solver_unless_off([lock]))
    return addresses


def _stop(number: int, frame: object) -> NoReturn:
    # An impatient second Ctrl-C must not cut the stopping short.
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextmanager
def solver_unless_off(inherited_fds: Sequence[int] = ()) -> Iterator[None]:
    """Keep the solver's process running for the length of the block, unless it is turned off.

    Nothing waits for it, so the site serves while it first compiles.
    """
    if not environment.read().solver:
        yield
        return
    solver = python_child("solver", "django", "solver", inherited_fds=inherited_fds)
    with solver, kept_alive(solver):
        yield
