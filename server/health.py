"""GET /healthz, which says whether Redis and the database are usable."""

from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.outages import REDIS_OUTAGE, SQL_OUTAGE
from games.store import keys
from games.store.connections import ask_every_shard


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    answers = ask_stores()
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)


def ask_stores() -> dict[str, bool]:
    return {"redis": _redis_takes_writes(), "database": _database_answers()}


def _redis_takes_writes() -> bool:
    """Return whether Redis accepts a write. A full or read-only one would still answer a ping."""
    try:
        ask_every_shard(lambda redis, shard: redis.set(keys.write_probe(shard), "", xx=True))
    except REDIS_OUTAGE:
        return False
    return True


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except SQL_OUTAGE:
        return False
    return True
