"""The background work: closing races whose time is up, and archiving what has ended."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from django.db import close_old_connections

from games.archive.writing import archive
from games.live import endings, store
from games.outages import OUTAGE

logger = logging.getLogger(__name__)

DEADLINE_INTERVAL_S = 0.5
STREAM_WAIT_MS = 500
RETRY_S = 1


def run(stop: Event) -> None:
    # A thread of its own, so that races close on time while SQL is slow or down.
    deadlines = Thread(target=_repeat, args=(store.close_overdue, DEADLINE_INTERVAL_S, stop))
    deadlines.start()
    _repeat(_archive_next, 0, stop)
    deadlines.join()


def archive_endings(wait_ms: int | None = None) -> int:
    """Handle one batch, and return its size. An outage leaves the rest to be reclaimed."""
    deliveries = endings.take(wait_ms)
    for delivery in deliveries:
        try:
            archive(delivery.read())
        except OUTAGE:
            raise
        except Exception:
            logger.exception("Could not archive ending %s", delivery.id)
            if endings.note_failure(delivery):
                logger.error(
                    "Set ending %s aside. Once the cause is mended, run `manage.py retry_endings`.",
                    delivery.id,
                )
        else:
            endings.acknowledge(delivery)
    return len(deliveries)


def _archive_next() -> None:
    try:
        archive_endings(STREAM_WAIT_MS)
    finally:
        close_old_connections()


def _repeat(step: Callable[[], None], pause_s: float, stop: Event) -> None:
    while not stop.is_set():
        try:
            step()
        except OUTAGE as error:
            logger.warning("Storage is unavailable; trying again: %s", error)
        except Exception:
            logger.exception("Background work failed; trying again")
        else:
            stop.wait(pause_s)
            continue
        stop.wait(RETRY_S)
