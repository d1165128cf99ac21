"""Copies a site from SQLite and a private Redis to the deployment's stores.

dumpdata and loaddata would cut times to milliseconds, send a signal and a query for every row,
collide with the rows that migrating makes, and leave Redis behind.
"""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from redis import Redis, RedisError
from redis.exceptions import RedisClusterException

from games.models import Game
from games.store.connections import client
from server.accounts.models import Player
from server.launcher import LaunchError
from server.management import former_site, redis_keys
from server.readiness import require_ready


class Command(BaseCommand):
    help = "Copies a stopped `fricelle serve` site into this PostgreSQL and Redis, if unused."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("directory", type=Path, help="Its data directory, which is only read.")

    def handle(self, *args: Any, directory: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("DATABASE_URL must name the PostgreSQL database to move into.")
        try:
            client().ping()  # Or its absence would show only after the long part.
            with former_site.opened(directory) as former:
                call_command("prepare")
                keys = _take_over(former)
        except (DatabaseError, LaunchError, OSError, RedisError, RedisClusterException) as error:
            raise CommandError(f"Cannot move the site in {directory}: {error}") from None
        self.stdout.write(
            f"Moved in. Players: {Player.objects.count()}. Ended games: {Game.objects.count()}. "
            f"Keys in Redis: {keys}."
        )


@transaction.atomic
def _take_over(former: former_site.FormerSite) -> int:
    """Copy the former site's tables and keys, and return how many keys there were.

    The commit comes last, so that a failure leaves no players who would block another try.
    """
    if Player.objects.exists():
        raise CommandError("This database has players already, whom the move would erase.")
    if _migrations(former.database) != _migrations(connection):
        raise CommandError("That site was last run by another release. Start it once on this one.")
    _replace_tables(former.database)
    # With the former's fingerprint now in place, this is an ordinary change of secret.
    if former.secret:
        settings.SECRET_KEY_FALLBACKS = [*settings.SECRET_KEY_FALLBACKS, former.secret]
    require_ready()
    return _replace_keys(former.redis)


def _migrations(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def _replace_tables(source: BaseDatabaseWrapper) -> None:
    """Replace every table's rows with the source's.

    That includes content types and permissions, so that every id keeps its meaning.
    """
    everything = apps.get_models(include_auto_created=True)
    models = [model for model in everything if not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    # In any order, since foreign keys are deferred.
    for model in models:
        _copy_rows(model, source)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in [*connection.ops.sequence_reset_sql(no_style(), models), "ANALYZE"]:
            cursor.execute(statement)


def _copy_rows(model: type[Model], source: BaseDatabaseWrapper) -> None:
    """Copy one table with COPY. bulk_create would set `auto_now_add` fields to the present."""
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    rows = model._base_manager.using(source.alias).values_list(*(each.attname for each in fields))
    columns = ", ".join(quote(str(field.column)) for field in fields)
    statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, connection.wrap_database_errors:  # noqa: SIM117
        with cursor.copy(statement) as copy:
            for row in rows.iterator():
                pairs = zip(fields, row, strict=True)
                copy.write_row([field.get_db_prep_save(it, connection) for field, it in pairs])


def _replace_keys(source: Redis) -> int:
    """Replace this site's Redis keys with the source's, and return how many there were.

    They hold the open games, and the endings that are not archived yet or were set aside.
    """
    names = redis_keys.names_in(source)
    if set(source.scan_iter(count=1000)) - names:
        prefix = settings.REDIS_PREFIX
        raise CommandError(f"That site's FRICELLE_REDIS_PREFIX is not this one's, {prefix}")
    # A solver may have pooled deals here, whose rows have just gone.
    redis_keys.copy(source, names)
    return len(names)
