"""GET /metrics, for a Prometheus that knows the token."""

from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.deals import pool, solver_queue
from games.deals.solver_jobs import Lane
from games.freecell.rules import Variant
from games.outages import REDIS_OUTAGE
from games.store import endings, race_store
from server.accounts.bearer import bearer_token


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = bearer_token(request.headers.get("Authorization", "")) or ""
    if not (settings.METRICS_TOKEN and constant_time_compare(token, settings.METRICS_TOKEN)):
        return HttpResponseNotFound()
    body = generate_latest(REGISTRY) + generate_latest(SharedState())
    return HttpResponse(body, content_type=CONTENT_TYPE_LATEST)


class SharedState(Collector):
    """Collects the metrics of the whole site from Redis.

    So every web process reports the same, and the worker and the solver need no port.
    """

    def collect(self) -> Iterator[Metric]:
        try:
            shared = list(_read())
        except REDIS_OUTAGE:
            shared = []
        yield _gauge("redis_up", "Whether Redis answers.", bool(shared))
        yield from shared


def _read() -> Iterator[Metric]:
    yield _gauge("races_running", "Started, and not yet closed.", race_store.count_running())
    yield _gauge(
        "closing_lag_seconds", "How late a race is closing.", race_store.overdue_ms() / 1000
    )
    yield _gauge("archive_backlog", "Endings on their way to SQL.", endings.backlog())
    yield _gauge("archive_lag_seconds", "The age of the oldest of those.", endings.lag_ms() / 1000)
    yield _gauge(
        "archive_set_aside", "Endings that await retry_endings.", endings.count_set_aside()
    )
    yield _gauge("solver_up", "Whether a solver is running.", solver_queue.has_solver())
    jobs = GaugeMetricFamily("fricelle_solver_queue", "Jobs waiting.", labels=["lane"])
    for lane in Lane:
        jobs.add_metric([lane], solver_queue.length(lane))
    yield jobs
    deals = GaugeMetricFamily("fricelle_pool_deals", "Proven deals in stock.", labels=["variant"])
    for variant in Variant:
        deals.add_metric([variant], sum(pool.stock(variant).values()))
    yield deals


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"fricelle_{name}", meaning, value)
