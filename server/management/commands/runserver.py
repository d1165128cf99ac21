import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.management.commands.runserver import Command as DaphneCommand
from daphne.server import Server
from django.conf import settings
from django.core.management import CommandError
from django.utils import autoreload

from server.addresses import Addresses
from server.launcher import LaunchError
from server.launcher.child import POLL_S, python_child
from server.launcher.locks import lock_data_directory
from server.launcher.redis_server import redis_for
from server.launcher.serve import solver_unless_off
from server.launcher.supervision import kept_alive
from server.web.daphne_server import KEEPALIVE


class Command(DaphneCommand):  # type: ignore[misc]
    help = "Starts a development server on Daphne, with Redis, the worker and the solver."
    server_cls = staticmethod(partial(Server, **KEEPALIVE))

    def run(self, **options: Any) -> None:
        """Start Redis in the parent process, and the server, worker and solver in the child.

        Django calls this in both. The parent stays, and the child is replaced when the code
        changes.
        """
        if os.environ.get(autoreload.DJANGO_AUTORELOAD_ENV) == "true":
            threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()
            logging.getLogger("django.channels.server").setLevel(logging.INFO)  # A line a request.
            worker = python_child("worker", "django", "worker")
            with worker, kept_alive(worker), solver_unless_off():
                super().run(**options)
            return
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with suppress(KeyboardInterrupt):
                sys.exit(self._run_beside_redis())
        except LaunchError as error:
            raise CommandError(error) from None

    def _run_beside_redis(self) -> int:
        addresses = Addresses(self.addr, int(self.port), settings.PUBLIC_URL)
        os.environ.update(addresses.as_environment(), FRICELLE_STATIC_FROM_SOURCE="on")
        with lock_data_directory(settings.DATA_DIR) as lock, redis_for(settings.DATA_DIR, [lock]):
            with python_child("set-up", "django", "prepare") as preparation:
                if exit_code := preparation.wait():
                    return exit_code
            # Also with --noreload, since only a new process reads the settings made above.
            return autoreload.restart_with_reloader()


def _end_with_parent(parent: int) -> None:
    """Exit once the parent process has gone.

    Child's watchdog cannot do this, since a debugger needs this process in the terminal's own
    group.
    """
    while os.getppid() == parent:
        time.sleep(POLL_S)
    os._exit(1)
