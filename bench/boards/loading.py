"""Putting a population into an empty database, as quickly as each database allows."""

from collections.abc import Container, Iterator
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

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
                rest = _defaults(model, given=rows[0])
                values = ((*row.values(), *rest.values()) for row in rows)
                bulk.insert(model, [*rows[0], *rest], values)
        for statement in connection.ops.sequence_reset_sql(no_style(), [RatedRace]):
            cursor.execute(statement)


def _defaults(model: type[Model], given: Container[str]) -> dict[str, object]:
    """Return defaults for the columns not given, so that a new one does not break the generator."""
    fields = (field for field in model._meta.concrete_fields if not field.primary_key)
    return {each.attname: each.get_default() for each in fields if each.attname not in given}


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
