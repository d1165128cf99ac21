"""A site of one size, in a process of its own, since Django's settings name one database.

Whatever imports the models is imported in that process only, and after it has its settings.
"""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import django
import psycopg
from psycopg import sql

from bench.servers import environment_for


class Site:
    def __init__(self, process: ProcessPoolExecutor) -> None:
        self._process = process

    def call(self, function: str, **arguments: Any) -> Any:
        """Call a function of this package, such as "timing.route_names", in the site's process."""
        return self._process.submit(_call, function, arguments).result()


@contextmanager
def site(
    players: int,
    data: Path,
    redis_url: str,
    postgresql_url: str | None,
    checkout: Path | None = None,
) -> Iterator[Site]:
    """With a `checkout`, the site runs that code, and has a database of its own."""
    environment = environment_for(data / str(players)) | {"REDIS_URL": redis_url}
    if postgresql_url:
        name = database_name(players, is_other_release=checkout is not None)
        environment["DATABASE_URL"] = database(postgresql_url, name)
    with ProcessPoolExecutor(1, get_context("spawn"), partial(_set_up, environment)) as process:
        # The process starts at the first call, with this one's path.
        with patch.object(sys, "path", [str(checkout), *sys.path] if checkout else sys.path):
            process.submit(int).result()
        yield Site(process)


def database_name(players: int, *, is_other_release: bool = False) -> str:
    return f"fricelle_bench_{players}{'_released' * is_other_release}"


def database(server_url: str, name: str, copy_of: str = "template1") -> str:
    """Return the URL of a database, which is created if it is missing."""
    with psycopg.connect(server_url, autocommit=True) as server:
        if not server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
            names = map(sql.Identifier, (name, copy_of))
            server.execute(sql.SQL("CREATE DATABASE {} TEMPLATE {}").format(*names))
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


def _set_up(environment: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environment)
    django.setup()


def _call(function: str, arguments: dict[str, Any]) -> Any:
    module, name = function.split(".")
    return getattr(import_module(f"{__package__}.{module}"), name)(**arguments)
