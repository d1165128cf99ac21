from typing import Any

from django.core.management.base import BaseCommand

from games.live import endings


class Command(BaseCommand):
    help = "Hand the worker the endings that it set aside after repeated failures."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Endings queued again: {endings.requeue_set_aside()}")
