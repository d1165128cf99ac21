from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.connections import client
from games.outages import REDIS_OUTAGE, SQL_OUTAGE


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    answers = ask_stores()
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)


def ask_stores() -> dict[str, bool]:
    return {"redis": _redis_answers(), "database": _database_answers()}


def _redis_answers() -> bool:
    try:
        return bool(client().ping())
    except REDIS_OUTAGE:
        return False


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except SQL_OUTAGE:
        return False
    return True
