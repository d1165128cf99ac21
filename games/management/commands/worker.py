from typing import Any

from django.core.management.base import BaseCommand

from games.archive import worker
from games.repeating import stop_on_signals


class Command(BaseCommand):
    help = "Close races on time and archive ended games, until stopped. Several may run at once."

    def handle(self, *args: Any, **options: Any) -> None:
        worker.run(stop_on_signals())
