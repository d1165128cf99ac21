"""Reading the data directory of a stopped `fricelle serve`, by way of a copy.

Both stores write as they open, and the original must stay as it is, to go back to.
"""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from redis import Redis

from server.data_directory import DATABASE, secret_file
from server.launcher.redis_server import private_redis

_ALIAS = "former"


class FormerSite(NamedTuple):
    database: BaseDatabaseWrapper
    redis: Redis
    # None if it was given in the environment.
    secret: str | None


@contextmanager
def opened(directory: Path) -> Iterator[FormerSite]:
    if not (directory / DATABASE).exists():
        raise CommandError(f"{directory} is not a site's data directory: it has no {DATABASE}.")
    _require_stopped(directory)
    with ExitStack() as stack:
        copy = Path(stack.enter_context(TemporaryDirectory(prefix="fricelle-former-")))
        # After a kill, the latest rows are in the files beside the database.
        for file in directory.glob(f"{DATABASE}*"):
            shutil.copyfile(file, copy / file.name)
        if (directory / "redis").exists():
            shutil.copytree(directory / "redis", copy / "redis")
        secret = secret_file(directory)
        yield FormerSite(
            stack.enter_context(_connected(copy / DATABASE)),
            stack.enter_context(Redis.from_url(stack.enter_context(private_redis(copy)))),
            secret.read_text().strip() if secret.exists() else None,
        )


def _require_stopped(directory: Path) -> None:
    """Raise CommandError if a server still holds the directory's lock."""
    with suppress(FileNotFoundError), (directory / "children.lock").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"The site in {directory} is running. Stop it first.") from None


@contextmanager
def _connected(file: Path) -> Iterator[BaseDatabaseWrapper]:
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}
    connections.settings[_ALIAS] = connections.configure_settings({"default": sqlite})["default"]
    try:
        yield connections[_ALIAS]
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS], connections.settings[_ALIAS]
