"""Django's SQLite backend, with a pool. CONN_MAX_AGE is no use where each request has a new thread.

A new connection must parse the schema and prepare every statement again, and the last one to
close rewrites the log into the database. That took a third of the time of archiving a game.
"""

import atexit
from collections import defaultdict, deque
from sqlite3 import Connection
from typing import Any

from django.db.backends.sqlite3 import base

MOST_IDLE = 4
MIGRATING_CACHE_KB = 500_000

# By file. A deque needs no lock.
_idle: dict[str, deque[Connection]] = defaultdict(deque)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._pool = _idle[str(conn_params["database"])]
        try:
            return self._pool.pop()
        except IndexError:
            return super().get_new_connection(conn_params)

    def prepare_database(self) -> None:
        """Django calls this before it migrates, which copies tables and builds their indexes."""
        with self.cursor() as cursor:
            cursor.execute(f"PRAGMA cache_size = -{MIGRATING_CACHE_KB}")

    def _close(self) -> None:
        is_in_transaction = self.in_atomic_block or self.connection.in_transaction
        if is_in_transaction or len(self._pool) >= MOST_IDLE:
            super()._close()  # type: ignore[misc]
        else:
            self._pool.append(self.connection)


@atexit.register
def _close_idle() -> None:
    """Close the pooled connections, so that a stopped site's database is one file to copy."""
    for pool in _idle.values():
        while pool:
            pool.pop().close()
