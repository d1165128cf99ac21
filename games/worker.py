"""The background work: closing races whose time is up, and archiving what has ended."""

import logging
from contextlib import suppress

from redis import OutOfMemoryError

from games.archive.writing import archive
from games.outages import OUTAGE
from games.race.endings import GameEnded, RaceEnded
from games.repeating import RepeatedTask
from games.rooms.restoring import restore, restore_lost_results
from games.series.actions import advance
from games.store import endings, race_store

logger = logging.getLogger(__name__)

DEADLINE_INTERVAL_S = 0.5
STREAM_WAIT_MS = 500
RESTORE_INTERVAL_S = 1


def tasks() -> list[RepeatedTask]:
    return [
        RepeatedTask("closing races", race_store.close_overdue, DEADLINE_INTERVAL_S),
        RepeatedTask("archiving", lambda: archive_endings(STREAM_WAIT_MS)),
        RepeatedTask("restoring lost results", restore_lost_results, RESTORE_INTERVAL_S),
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


def _handle(ending: GameEnded | RaceEnded) -> None:
    restore(archive(ending))
    if isinstance(ending, RaceEnded):
        # A full Redis must still be drained. The first player to ask then opens the next round.
        with suppress(OutOfMemoryError):
            advance(ending.race)
