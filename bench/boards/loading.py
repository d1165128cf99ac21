"""Putting a population into an empty database, as quickly as each database allows."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

from bench.boards.population import Population
from leaderboard import bulk
from leaderboard.models import RatedRace

# Each gives pairs of statements: one that drops something, and one that restores it.
_SQLITE_INDEXES = """
    SELECT 'DROP INDEX ' || name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL
"""
_POSTGRESQL_INDEXES_AND_KEYS = """
    SELECT 'DROP INDEX ' || indexname, indexdef FROM pg_indexes
    WHERE schemaname = current_schema AND indexname NOT IN (SELECT conname FROM pg_constraint)
    UNION ALL
    SELECT
        concat('ALTER TABLE ', conrelid::regclass, ' DROP CONSTRAINT ', conname),
        concat('ALTER TABLE ', conrelid::regclass, ' ADD CONSTRAINT ', conname, ' ',
            pg_get_constraintdef(oid))
    FROM pg_constraint WHERE contype = 'f'
"""


@transaction.atomic
def load(population: Population) -> None:
    with connection.cursor() as cursor, _without_indexes(cursor):
        for tables in population.batches():
            for model, rows in tables.items():
                bulk.insert(model, list(rows[0]), (tuple(row.values()) for row in rows))
        for statement in connection.ops.sequence_reset_sql(no_style(), [RatedRace]):
            cursor.execute(statement)


@contextmanager
def _without_indexes(cursor: CursorWrapper) -> Iterator[None]:
    if connection.vendor == "sqlite":
        cursor.execute("PRAGMA cache_size = -2000000")
        cursor.execute(_SQLITE_INDEXES)
    else:
        cursor.execute(_POSTGRESQL_INDEXES_AND_KEYS)
    statements = cursor.fetchall()
    for drop, _ in statements:
        cursor.execute(drop)
    yield
    for _, restore in statements:
        cursor.execute(restore)
