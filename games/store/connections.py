"""This process's clients for Redis, and the Lua scripts that they run.

Replies are always text in RESP2's shapes. redis-py's types must allow for every other setting,
so callers cast a reply to what it is.
"""

import asyncio
import hashlib
import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import redis
import redis.asyncio
from django.conf import settings
from redis.client import Pipeline
from redis.crc import key_slot
from redis.exceptions import NoScriptError

from games.store import keys
from server import redis_clients
from server.redis_clients import TIMEOUT_S as TIMEOUT_S


def client() -> redis.Redis:
    """The client for views and the worker, which threads may share."""
    return _client(settings.REDIS_URL)


def waiting_client() -> redis.Redis:
    """The client for blocking reads, which must not take the connections that races need."""
    return _client(settings.REDIS_URL, most_connections=64)


def new_async_client() -> redis.asyncio.Redis:
    return redis_clients.connect_async(settings.REDIS_URL)


def ask_every_shard(ask: Callable[[Pipeline, str], object]) -> dict[str, Any]:
    """Each shard's reply to one command, in one round trip. `ask` queues it for a shard."""
    pipeline = client().pipeline(transaction=False)
    for shard in keys.SHARDS:
        ask(pipeline, shard)
    return dict(zip(keys.SHARDS, pipeline.execute(), strict=True))


class Script:
    """A Lua script, which is called by its digest, and sent whole to a node that lacks it.

    redis-py's own would load it into every node of a cluster, and fail while any one is down.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    def __call__(self, keys: Sequence[str], args: Sequence[Any] = ()) -> Any:
        _require_one_slot(keys)
        try:
            return client().evalsha(self.sha, len(keys), *keys, *args)
        except NoScriptError:
            return client().eval(self.source, len(keys), *keys, *args)

    async def call_async(
        self, async_client: redis.asyncio.Redis, keys: Sequence[str], args: Sequence[Any] = ()
    ) -> Any:
        _require_one_slot(keys)
        async with asyncio.timeout(TIMEOUT_S):
            try:
                return await async_client.evalsha(self.sha, len(keys), *keys, *args)
            except NoScriptError:
                return await async_client.eval(self.source, len(keys), *keys, *args)

    def call_for_each(self, keys_of_calls: Sequence[Sequence[str]]) -> list[Any]:
        """The replies to several calls, in one round trip. The script must be safe to repeat."""

        def run(command: str, script: str) -> list[Any]:
            pipeline = client().pipeline(transaction=False)
            for own_keys in keys_of_calls:
                _require_one_slot(own_keys)
                pipeline.execute_command(command, script, len(own_keys), *own_keys)  # type: ignore[no-untyped-call]
            return pipeline.execute()

        try:
            return run("EVALSHA", self.sha)
        except NoScriptError:
            return run("EVAL", self.source)


@cache
def script(name: str, package: str = "games.store") -> Script:
    """The script in a package's `lua` folder."""
    return Script(_source(name, package))


def _require_one_slot(script_keys: Sequence[str]) -> None:
    """Refuse on any Redis what a cluster would, since there the mistake looks like an outage."""
    if len({key_slot(key.encode()) for key in script_keys}) > 1:
        raise ValueError(f"A script's keys must share a hash tag: {', '.join(script_keys)}")


def _source(name: str, package: str) -> str:
    """A script's text, with each `-- include NAME` filled in, as Lua in Redis has no imports."""
    source = files(package).joinpath("lua", f"{name}.lua").read_text()
    return re.sub(r"(?m)^-- include (\w+)$", lambda found: _source(found[1], package), source)


@cache
def _client(url: str, most_connections: int = 32) -> redis.Redis:
    return redis_clients.connect(url, most_connections=most_connections)
