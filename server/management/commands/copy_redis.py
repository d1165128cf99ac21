from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, CommandParser
from redis import Redis, RedisError
from redis.exceptions import RedisClusterException

from games.store import keys
from games.store.connections import client
from server import redis_clients, service_urls
from server.management import redis_keys


class Command(BaseCommand):
    help = "Copies a stopped site's races from another Redis into this one, if this one is unused."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", help="Its URL, in the form of REDIS_URL. It is only read.")
        modes = parser.add_mutually_exclusive_group()
        modes.add_argument("--replace", action="store_true", help="Erase this one's races first.")
        modes.add_argument("--add", action="store_true", help="Copy beside this one's races.")

    def handle(self, *args: Any, source: str, replace: bool, add: bool, **options: Any) -> None:
        try:
            if not (replace or add) and redis_keys.is_in_use():
                self.stdout.write("Nothing was copied, since the Redis at REDIS_URL is in use.")
                return
            with redis_clients.connect(service_urls.redis(source), as_text=False) as other:
                names = _names_to_copy(other)
                if replace and not names:
                    raise CommandError("That Redis has none of this site's keys.")
                redis_keys.copy(other, names, keep_others=add)
        except (ImproperlyConfigured, RedisError, RedisClusterException) as error:
            raise CommandError(f"Cannot copy from that Redis: {error}") from None
        self.stdout.write(f"Copied {len(names)} keys.")


def _names_to_copy(source: Redis) -> set[bytes]:
    if _run_ids(source) & _run_ids(client()) and _is_same_database(source):
        raise CommandError("That is the Redis at REDIS_URL itself.")
    names = redis_keys.names_in(source)
    if names and keys.converted().encode() not in names:
        raise CommandError("Another release used that Redis last. Start it once on this one.")
    return names


def _run_ids(redis: Redis) -> set[str]:
    """What tells these servers from all others, by whichever name they are reached."""
    return {server.info("server")["run_id"] for server in redis_clients.servers_of(redis)}


def _is_same_database(source: Redis) -> bool:
    if redis_clients.is_cluster(settings.REDIS_URL):
        return True
    numbers = {each.get_connection_kwargs().get("db", 0) for each in (source, client())}
    return len(numbers) == 1
