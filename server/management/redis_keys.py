"""Copying a site's keys from another Redis into the one at REDIS_URL. Either may be a cluster."""

from collections.abc import Iterator

from django.conf import settings
from redis import Redis

from games.store import keys
from games.store.connections import client


def names_in(source: Redis) -> set[bytes]:
    """The site's keys in a Redis whose client gives bytes."""
    prefix = settings.REDIS_PREFIX.encode()
    return {name for name in source.scan_iter(count=1000) if name.startswith(prefix)}


def is_in_use() -> bool:
    """Whether there are keys of the site here, other than those of a copy that was cut short."""
    return not client().exists(keys.copying()) and any(_own_names())


def copy(source: Redis, names: set[bytes], *, keep_others: bool = False) -> None:
    if not keep_others:
        client().set(keys.copying(), 1)
        for own_name in {*_own_names()} - {keys.copying()}:
            client().delete(own_name)
    for name in names:
        # In this order, a key that expires between the two is left out and not kept for ever.
        expires_at = max(0, source.pexpiretime(name.decode()))
        if value := source.dump(name):
            client().restore(name, expires_at, value, replace=True, absttl=True)
    client().delete(keys.copying())


def _own_names() -> Iterator[str]:
    names = client().scan_iter(count=1000)
    return (name for name in names if name.startswith(settings.REDIS_PREFIX))
