"""The move path's side of Redis. What it returns is stored, and on any replicas too."""

import asyncio
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeAlias

import redis.asyncio
from django.conf import settings
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import NoScriptError, OutOfMemoryError

from games.freecell.play import Action
from games.outages import REDIS_OUTAGE
from games.problems import Problem, ProblemError
from games.race.history import Entry
from games.race.seats import Progress
from games.store import keys, records
from games.store.connections import TIMEOUT_S, Script, script
from games.store.primary import Primary

RETRY_S = 0.05

# The script's keys, and then the rest.
_Arguments: TypeAlias = tuple[Any, ...]
_KEY_COUNT = 5


class MoveLog:
    def __init__(self, client: redis.asyncio.Redis) -> None:
        self._client = client
        self._cluster = client if isinstance(client, redis.asyncio.RedisCluster) else None
        self._primaries: dict[str, Primary] = {}

    async def commit(
        self, code: str, game_id: str, action: Action, progress: Progress, *, can_wait: bool = False
    ) -> Entry:
        """Store and publish an action. Raises ProblemError if the game has moved on or closed.

        One that `can_wait` may be held for a few milliseconds, to share its trip with others.
        """
        arguments = _arguments(code, game_id, action, progress)
        return _entry(await self._run(script("commit"), _KEY_COUNT, arguments, can_wait), action)

    async def read(self, code: str, game_id: str, start: int, most: int) -> list[Entry] | None:
        """Up to `most` entries from index `start` on, or None if the race has left Redis."""
        own_keys = keys.race(code), keys.log(code, game_id), keys.clock(keys.shard_of(code))
        known = self._primaries.values()
        may_have_replicas = not known or any(each.replicas.are_expected for each in known)
        arguments = *own_keys, start, start + most - 1, int(may_have_replicas)
        texts = await self._run(script("read_log"), len(own_keys), arguments, can_wait=False)
        return None if texts is None else records.read_log(game_id, texts)

    async def _run(self, lua: Script, key_count: int, arguments: _Arguments, can_wait: bool) -> Any:
        """Run a script, again if need be. A commit that has run already is refused by its `seq`.

        On a cluster, this waits out a failover or a shard's move, and so the socket stays open.
        A single Redis gets a second try, in case it has restarted since the last.
        """
        key, gives_up_at = arguments[0], None
        while True:
            try:
                primary = await self._primary_of(key)
                try:
                    return await primary.run(
                        "EVALSHA", lua.sha, key_count, *arguments, can_wait=can_wait
                    )
                except NoScriptError:
                    return await primary.run("EVAL", lua.source, key_count, *arguments)
            except REDIS_OUTAGE as error:
                is_first = gives_up_at is None
                gives_up_at = gives_up_at or time.monotonic() + TIMEOUT_S
                if self._cluster is None:
                    if not (is_first and isinstance(error, RedisConnectionError)):
                        raise
                elif isinstance(error, OutOfMemoryError) or time.monotonic() > gives_up_at:
                    raise
                else:
                    await self._find_again(key)

    async def _primary_of(self, key: str) -> Primary:
        """The primary that holds a key. Its connection is kept, as borrowing one costs time."""
        if self._cluster is None:
            if not self._primaries:
                connection = await self._client.connection_pool.get_connection()  # type: ignore[no-untyped-call]
                first = Primary("REDIS_URL", connection, in_cluster=False)
                if self._primaries.setdefault("", first) is not first:
                    await self._client.connection_pool.release(connection)
            return self._primaries[""]
        if not self._primaries:
            # Only at first, since it waits out any search for another shard's primary.
            await self._cluster.initialize()
        node = self._cluster.get_node_from_key(key)
        if node.name not in self._primaries:
            connection = node.acquire_connection()
            connection.socket_timeout = None
            self._primaries[node.name] = Primary(node.name, connection, in_cluster=True)
        return self._primaries[node.name]

    async def _find_again(self, key: str) -> None:
        """Let the cluster's client meet the same trouble, and so learn where the key is."""
        await asyncio.sleep(RETRY_S)
        with suppress(*REDIS_OUTAGE):
            await self._client.exists(key)


def commit_alone(code: str, game_id: str, action: Action, progress: Progress) -> Entry:
    """As MoveLog.commit, for a caller without an event loop."""
    arguments = _arguments(code, game_id, action, progress)
    return _entry(script("commit")(arguments[:_KEY_COUNT], arguments[_KEY_COUNT:]), action)


def _arguments(code: str, game_id: str, action: Action, progress: Progress) -> _Arguments:
    return (
        *_keys_of(code, game_id, settings.REDIS_PREFIX),
        *(code, game_id, progress.seq, str(action), records.write_progress(progress)),
        "ended" if progress.status.has_ended else "moved",
    )


@lru_cache(maxsize=8192)
def _keys_of(code: str, game_id: str, _prefix: str) -> tuple[str, ...]:
    """The keys that a game's commits use, remembered for each prefix to save time on a move."""
    shard = keys.shard_of(code)
    of_shard = keys.endings(shard), keys.deadlines(shard), keys.clock(shard)
    return keys.race(code), keys.log(code, game_id), *of_shard


def _entry(reply: int | str, action: Action) -> Entry:
    if isinstance(reply, str):
        raise ProblemError(Problem(reply))
    return Entry(reply, action)
