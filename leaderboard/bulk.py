"""Inserting millions of rows, where making a model of each would take most of the time."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model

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
