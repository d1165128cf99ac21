from typing import Any

from django.core.management.base import BaseCommand

from games.archive import worker
from games.bots import playing
from games.repeating import run_side_by_side, stop_on_signals
from server import housekeeping
from server.readiness import require_no_other_secret


class Command(BaseCommand):
    help = "Close races on time, archive games, move the bots and tidy. Several may run at once."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        require_no_other_secret()
        run_side_by_side(stop_on_signals(), *worker.chores(), playing.CHORE, housekeeping.CHORE)
