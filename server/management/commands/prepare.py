import fcntl
import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from redis import ConnectionError as RedisConnectionError
from redis.exceptions import ClusterError, RedisClusterException

from games.clubs.actions import renew_all_invitations
from games.outages import REDIS_OUTAGE
from games.upgrading import convert_old_keys, may_have_old_keys
from games.zones.history import adopt_zone
from leaderboard.chat.actions import turn_off
from leaderboard.chat.models import Hook, HookFault
from server.accounts import admission
from server.readiness import require_ready
from server.redis_durability import durability_warnings
from server.static_files import collect_if_changed

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = zlib.crc32(b"fricelle migrations")


class Command(BaseCommand):
    help = "Migrates SQL and Redis, one server at a time, and collects static files."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--no-migrate",
            action="store_false",
            dest="migrate",
            help="Fail if the database needs migrating.",
        )

    def handle(self, *args: Any, migrate: bool, **options: Any) -> None:
        if migrate:
            _migrate()
        require_ready()
        _adopt_zone()
        _adopt_password()
        _convert_keys()
        connection.close()
        if not settings.STATIC_FROM_SOURCE:
            collect_if_changed()
        # Every way of starting a web process comes through here.
        if settings.REDIS_IS_SUPPLIED:
            for warning in durability_warnings(settings.REDIS_URL) or ():
                logger.warning(warning)


def _migrate() -> None:
    try:
        with _turn_to_migrate():
            executor = MigrationExecutor(connection)
            is_behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
            if is_upgrade := is_behind and executor.loader.applied_migrations:
                logger.warning("Upgrading the database. On a large site this takes minutes.")
            call_command("migrate", interactive=False, verbosity=0)
            if is_upgrade and connection.vendor == "postgresql":
                # Or it would plan without knowing the new columns, until many rows have changed.
                with connection.cursor() as cursor:
                    cursor.execute("ANALYZE")
    except (DatabaseError, OSError) as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot migrate the database {name}: {error}") from error


def _adopt_zone() -> None:
    with _turn_to_migrate():
        first_day = adopt_zone(settings.DAY_ZONE, timezone.now())
    if first_day:
        logger.warning("From %s on, days end at midnight in %s.", first_day, settings.DAY_ZONE)


def _adopt_password() -> None:
    with _turn_to_migrate(), transaction.atomic():
        # Those whom a new password is to shut out may know a club's invitation, or read its chat.
        if admission.adopt_password():
            renew_all_invitations()
            for hook in Hook.objects.filter(fault=""):
                turn_off(hook, HookFault.NEW_PASSWORD)
            logger.warning("The site has a new password. Clubs have new invitations, and no chats.")


def _convert_keys() -> None:
    try:
        with _turn_to_migrate():
            convert_old_keys()
    except REDIS_OUTAGE as error:
        # A converted site may start while Redis is away. Our own Redis runs only under
        # `fricelle serve`, which then runs this command again.
        is_away = isinstance(error, RedisConnectionError | ClusterError | RedisClusterException)
        if not is_away or (settings.REDIS_IS_SUPPLIED and may_have_old_keys()):
            message = f"Cannot convert an earlier release's races in Redis: {error}"
            raise CommandError(message) from None


@contextmanager
def _turn_to_migrate() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
