"""What each web process counts for Prometheus. server/metrics.py adds what all of them share."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("fricelle_sockets", "Open WebSockets.")
ACK_SECONDS = Histogram(
    "fricelle_ack_seconds",
    "From taking up an action to sending its answer.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
DISMISSALS = Counter("fricelle_socket_dismissals", "Sockets that the server closed.", ["code"])
REPLICAS = Gauge(
    "fricelle_redis_replicas", "The replicas that a primary's acks wait for.", ["primary"]
)
UNREPLICATED_BATCHES = Counter(
    "fricelle_unreplicated_batches", "Batches of actions acknowledged while a replica was missing."
)
