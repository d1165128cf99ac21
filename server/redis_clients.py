"""Clients for the Redis that a URL names, which is one server or a Redis Cluster.

A cluster's client takes the same commands as a single server's, so callers see both as `Redis`.
No client repeats a command by itself, since one that has failed may still have run.
"""

from typing import Any, cast

import redis
import redis.asyncio
import redis.asyncio.cluster
import redis.asyncio.retry
import redis.cluster
import redis.retry
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.exceptions import ClusterError

TIMEOUT_S = 5
# A cluster's client looks for a new primary when a command times out, so this bounds the pause
# after a machine has gone silent.
CLUSTER_TIMEOUT_S = 2
# An asynchronous cluster client refuses a command where the others wait for a connection.
MOST_CONNECTIONS_TO_A_NODE = 1024

_CLUSTER_MARK = "+cluster://"
# The nodes in the URL stay the way in, as a node's address may change while its name does not.
_CLUSTER_OPTIONS: dict[str, Any] = {"require_full_coverage": False, "dynamic_startup_nodes": False}


def is_cluster(url: str) -> bool:
    return url.startswith((f"redis{_CLUSTER_MARK}", f"rediss{_CLUSTER_MARK}"))


def node_urls(url: str) -> list[str]:
    """Return an ordinary URL for each node that a cluster's URL lists, or else the URL itself."""
    if not is_cluster(url):
        return [url]
    scheme, _, address = url.partition(_CLUSTER_MARK)
    address, question_mark, query = address.partition("?")
    credentials, at, place = address.rpartition("@")
    hosts, slash, path = place.partition("/")
    rest = slash + path + question_mark + query
    return [f"{scheme}://{credentials}{at}{host}{rest}" for host in hosts.split(",")]


def connect(
    url: str, *, as_text: bool = True, most_connections: int = 32, timeout_s: float = TIMEOUT_S
) -> redis.Redis:
    """Return a client that threads may share. A cluster's connects at once, and so may raise."""
    options: dict[str, Any] = {
        "decode_responses": as_text,
        "protocol": 2,
        "max_connections": most_connections,
        "timeout": timeout_s,
        "socket_connect_timeout": timeout_s,
        "socket_timeout": timeout_s,
    }
    if not is_cluster(url):
        return redis.Redis.from_pool(redis.BlockingConnectionPool.from_url(url, **options))
    first, *others = node_urls(url)
    try:
        cluster = redis.RedisCluster(
            url=first,
            startup_nodes=[redis.cluster.ClusterNode(*_address(other)) for other in others],  # type: ignore[no-untyped-call]
            connection_pool_class=redis.BlockingConnectionPool,
            retry=redis.retry.Retry(NoBackoff(), 0),
            **_CLUSTER_OPTIONS,
            **options,
        )
    except IndexError:
        raise ClusterError("Its nodes have not been joined into a cluster yet.") from None
    return cast(redis.Redis, cluster)


def connect_async(url: str) -> redis.asyncio.Redis:
    """Return a client for one event loop. Its callers set their own time limits."""
    options: dict[str, Any] = {"decode_responses": True, "protocol": 2}
    if not is_cluster(url):
        pool = redis.asyncio.BlockingConnectionPool.from_url(
            url,
            max_connections=32,
            timeout=TIMEOUT_S,
            socket_connect_timeout=TIMEOUT_S,
            socket_timeout=None,
            **options,
        )
        return redis.asyncio.Redis(connection_pool=pool)
    first, *others = node_urls(url)
    cluster = redis.asyncio.RedisCluster.from_url(
        first,
        startup_nodes=[redis.asyncio.cluster.ClusterNode(*_address(other)) for other in others],
        retry=redis.asyncio.retry.Retry(NoBackoff(), 0),
        max_connections=MOST_CONNECTIONS_TO_A_NODE,
        socket_connect_timeout=CLUSTER_TIMEOUT_S,
        socket_timeout=CLUSTER_TIMEOUT_S,
        **_CLUSTER_OPTIONS,
        **options,
    )
    return cast(redis.asyncio.Redis, cluster)


def servers_of(client: redis.Redis) -> list[redis.Redis]:
    """Return a client for each node of a cluster, replicas included, or else the client itself."""
    if isinstance(client, redis.RedisCluster):
        return [client.get_redis_connection(node) for node in client.get_nodes()]
    return [client]


def _address(url: str) -> tuple[str, int]:
    parts = parse_url(url)  # type: ignore[no-untyped-call]
    return parts.get("host", "localhost"), parts.get("port", 6379)
