import signal
from threading import Event
from typing import Any

from django.core.management.base import BaseCommand

from games.archive import worker


class Command(BaseCommand):
    help = "Close races on time and archive ended games, until stopped. Several may run at once."

    def handle(self, *args: Any, **options: Any) -> None:
        stop = Event()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: stop.set())
        worker.run(stop)
