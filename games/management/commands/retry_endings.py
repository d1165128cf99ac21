from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.outages import REDIS_OUTAGE
from games.store import endings


class Command(BaseCommand):
    help = "Hand the worker the endings that it set aside after repeated failures."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            count = endings.requeue_set_aside()
        except REDIS_OUTAGE as error:
            raise CommandError(f"Redis does not answer. Start the server first. {error}") from None
        self.stdout.write(f"Endings queued again: {count}")
