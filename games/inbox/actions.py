"""Sending notices, marking them as read, and deleting the old ones."""

from datetime import datetime
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from games.inbox.models import LONGEST_LIFE, MAX_NOTICES, Notice, Topic
from games.repeating import RepeatedTask
from server.accounts.models import Player
from server.accounts.names import DELETED_NAME

TIDYING_INTERVAL_S = 10 * 60


def notify(
    readers: QuerySet[Player], topic: Topic, key: str, until: datetime | None = None, **facts: Any
) -> None:
    """Give each reader a notice, unless they have one with this topic and key.

    A deleted player gets none. A suspended one finds theirs if they are let back.
    """
    now = timezone.now()
    expires_at = min(filter(None, [until, now + LONGEST_LIFE]))
    readers = readers.exclude(name=DELETED_NAME, is_active=False)
    notices = [
        Notice(player_id=pk, topic=topic, key=key, created_at=now, expires_at=expires_at, **facts)
        for pk in readers.order_by("pk").values_list("pk", flat=True)
    ]
    Notice.objects.bulk_create(notices, batch_size=500, ignore_conflicts=True)


def mark_read(player_id: str, up_to: int) -> None:
    """Mark the notices up to the newest that was shown. One that has come since stays unread."""
    Notice.objects.filter(player=player_id, is_read=False, pk__lte=up_to).update(is_read=True)


def delete_old_notices() -> None:
    Notice.objects.filter(expires_at__lte=timezone.now()).delete()
    counted = Notice.objects.values("player").annotate(notices=Count("pk"))
    for player_id in [*counted.filter(notices__gt=MAX_NOTICES).values_list("player", flat=True)]:
        own = Notice.objects.filter(player=player_id)
        own.exclude(pk__in=own.order_by("-pk").values("pk")[:MAX_NOTICES]).delete()


TASK = RepeatedTask("tidying inboxes", delete_old_notices, TIDYING_INTERVAL_S)
