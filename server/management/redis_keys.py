"""Copying a site's keys from another Redis into the one at REDIS_URL. Either may be a cluster."""

from django.conf import settings
from redis import Redis

from games.store import keys
from games.store.connections import client


def names_in(source: Redis) -> set[bytes]:
    """The site's keys in a Redis whose client gives bytes."""
    prefix = settings.REDIS_PREFIX.encode()
    return {name for name in source.scan_iter(count=1000) if name.startswith(prefix)}


def delete_all() -> None:
    # The mark goes first and is copied last, so that a copy that was cut short is made again.
    client().delete(keys.converted())
    for name in client().scan_iter(count=1000):
        if name.startswith(settings.REDIS_PREFIX):
            client().delete(name)


def copy(source: Redis, names: set[bytes]) -> None:
    for name in sorted(names, key=keys.converted().encode().__eq__):
        # In this order, a key that expires between the two is left out and not kept for ever.
        expires_at = max(0, source.pexpiretime(name.decode()))
        if value := source.dump(name):
            client().restore(name, expires_at, value, replace=True, absttl=True)
