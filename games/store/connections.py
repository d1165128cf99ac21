"""Clients for Redis, and the Lua scripts that they run.

Replies are always text in RESP2's shapes. redis-py's types must allow for every other setting,
so callers cast a reply to what it is.
"""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import redis
import redis.asyncio
from django.conf import settings
from redis.client import Pipeline
from redis.commands.core import Script

from games.store import keys

TIMEOUT_S = 5

# A client made from a pool does not retry by itself, so no command is ever run twice.
_POOL_OPTIONS: dict[str, Any] = {
    "decode_responses": True,
    "protocol": 2,
    "max_connections": 32,
    "timeout": TIMEOUT_S,
    "socket_connect_timeout": TIMEOUT_S,
}


def client() -> redis.Redis:
    """The client for views and the worker, which threads may share."""
    return _client(settings.REDIS_URL)


def waiting_client() -> redis.Redis:
    """The client for blocking reads, which must not take the connections that races need."""
    return _client(settings.REDIS_URL, most_connections=64)


def new_async_client() -> redis.asyncio.Redis:
    """A client for one event loop. Reads never time out, as a subscription may be silent."""
    pool = redis.asyncio.BlockingConnectionPool.from_url(
        settings.REDIS_URL, socket_timeout=None, **_POOL_OPTIONS
    )
    return redis.asyncio.Redis(connection_pool=pool)


def script(name: str, package: str = "games.store") -> Script:
    """A Lua script to call. A call loads it into Redis again if a restart has lost it."""
    return client().register_script(script_source(name, package))


@cache
def script_source(name: str, package: str = "games.store") -> str:
    """A script's text, with each `-- include NAME` filled in, as Lua in Redis has no imports."""
    source = files(package).joinpath("lua", f"{name}.lua").read_text()
    return re.sub(r"(?m)^-- include (\w+)$", lambda found: script_source(found[1], package), source)


@cache
def _client(url: str, most_connections: int = 32) -> redis.Redis:
    options = _POOL_OPTIONS | {"max_connections": most_connections}
    pool = redis.BlockingConnectionPool.from_url(url, socket_timeout=TIMEOUT_S, **options)
    return redis.Redis(connection_pool=pool)


def ask_every_shard(ask: Callable[[Pipeline, str], object]) -> dict[str, Any]:
    """Each shard's reply to one command, in one round trip. `ask` queues it for a shard."""
    pipeline = client().pipeline(transaction=False)
    for shard in keys.SHARDS:
        ask(pipeline, shard)
    return dict(zip(keys.SHARDS, pipeline.execute(), strict=True))
