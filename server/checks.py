"""What `check --deploy` looks at beyond Django's own checks."""

from typing import Any

from django.conf import settings
from django.core import checks

from server.redis_durability import weaknesses


def check_supplied_redis(**options: Any) -> list[checks.CheckMessage]:
    if not settings.REDIS_IS_SUPPLIED:
        return []
    if (found := weaknesses(settings.REDIS_URL)) is None:
        return [
            checks.Info(
                "It is unknown whether the Redis at REDIS_URL keeps every acknowledged move: it "
                "does not answer, or does not show its settings to CONFIG GET.",
                hint="It needs appendonly yes, appendfsync always and maxmemory-policy noeviction.",
                id="fricelle.I001",
            )
        ]
    return [checks.Warning(weakness, id="fricelle.W001") for weakness in found]
