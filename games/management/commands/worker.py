from typing import Any

from django.core.management.base import BaseCommand

from games.archive import worker
from games.bots import playing
from games.repeating import run_side_by_side, stop_on_signals


class Command(BaseCommand):
    help = "Close races on time, archive ended games and move the bots. Several may run at once."

    def handle(self, *args: Any, **options: Any) -> None:
        run_side_by_side(stop_on_signals(), *worker.chores(), playing.CHORE)
