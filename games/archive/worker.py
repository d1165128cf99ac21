"""The background work: closing races whose time is up, and archiving what has ended."""

import logging
from contextlib import suppress

from redis import OutOfMemoryError

from games.archive.restoring import restore, restore_lost_results
from games.archive.writing import archive
from games.live import endings, store
from games.outages import OUTAGE
from games.repeating import Chore
from games.series.actions import advance

logger = logging.getLogger(__name__)

DEADLINE_INTERVAL_S = 0.5
STREAM_WAIT_MS = 500
RESTORE_INTERVAL_S = 1


def chores() -> list[Chore]:
    return [
        Chore("closing races", store.close_overdue, DEADLINE_INTERVAL_S),
        Chore("archiving", lambda: archive_endings(STREAM_WAIT_MS)),
        Chore("restoring lost results", restore_lost_results, RESTORE_INTERVAL_S),
    ]


def archive_endings(wait_ms: int | None = None) -> int:
    """Handle one batch, and return its size. An outage leaves the rest to be reclaimed."""
    deliveries = endings.take(wait_ms)
    for delivery in deliveries:
        try:
            _handle(delivery.read())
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


def _handle(ending: endings.GameEnded | endings.RaceEnded) -> None:
    restore(archive(ending))
    if isinstance(ending, endings.RaceEnded):
        # A full Redis must still be drained. The first player to ask then opens the next round.
        with suppress(OutOfMemoryError):
            advance(ending.race)
