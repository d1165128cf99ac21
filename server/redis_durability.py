"""Whether a Redis that the operator supplies keeps everything that it acknowledges."""

from typing import Any

import redis
from django.conf import settings
from django.core import checks
from redis.exceptions import RedisClusterException

from server import redis_clients

_TIMEOUT_S = 2
# Each setting with the value that it needs, and what any other value costs.
_NEEDED = {
    "appendonly": ("yes", "a restart of Redis loses races in progress"),
    "appendfsync": ("always", "a power cut or a full disk loses acknowledged moves"),
    "no-appendfsync-on-rewrite": ("no", "a power cut during a rewrite loses acknowledged moves"),
    "maxmemory-policy": ("noeviction", "a full Redis drops races"),
}


def durability_warnings(url: str) -> list[str] | None:
    """Return a warning for each unsafe setting, or None if Redis is down or hides some of them.

    Hosted services often forbid CONFIG, and may be durable by other means.
    """
    try:
        with redis_clients.connect(url, timeout_s=_TIMEOUT_S) as client:
            servers = redis_clients.servers_of(client)
            found = [_warnings(server.config_get("maxmemory", *_NEEDED)) for server in servers]
    except (redis.RedisError, RedisClusterException):
        return None
    warnings = [*dict.fromkeys(warning for each in found for warning in each or ())]
    return warnings if warnings or None not in found else None


def _warnings(found: dict[Any, Any]) -> list[str] | None:
    if found.get("maxmemory") == "0":
        # Without a limit nothing is evicted, whatever the policy.
        found["maxmemory-policy"] = "noeviction"
    warnings = [
        f"The Redis at REDIS_URL has `{name} {found[name]}`, so {cost}. Give it `{name} {needed}`."
        for name, (needed, cost) in _NEEDED.items()
        if found.get(name, needed) != needed
    ]
    return warnings if warnings or found.keys() >= _NEEDED.keys() else None


def check_supplied_redis(**options: Any) -> list[checks.CheckMessage]:
    """Report those warnings to `check --deploy`, if the operator supplies Redis."""
    if not settings.REDIS_IS_SUPPLIED:
        return []
    if (found := durability_warnings(settings.REDIS_URL)) is None:
        return [
            checks.Info(
                "It is unknown whether the Redis at REDIS_URL keeps every acknowledged move: it "
                "does not answer, or does not show its settings to CONFIG GET.",
                hint="It needs appendonly yes, appendfsync always and maxmemory-policy noeviction.",
                id="fricelle.I001",
            )
        ]
    return [checks.Warning(warning, id="fricelle.W001") for warning in found]
