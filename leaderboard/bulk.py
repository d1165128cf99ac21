"""Changing the boards in bulk: keeping the workers out, and inserting without making models."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model

from server.accounts.models import Player

BATCH_SIZE = 5000


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows in batches, with their values as they are.

    `rows` may itself be reading from the database.
    """
    target = f"{model._meta.db_table} ({', '.join(columns)})"
    placeholders = ", ".join("%s" for _ in columns)
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, BATCH_SIZE)):
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({placeholders})", batch)


def hold_off_workers() -> None:
    """Keep every game from being archived until this transaction ends."""
    # SQLite has only one writer in any case.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Player._meta.db_table} IN EXCLUSIVE MODE")
