import os
from typing import Any

from django.core.management.base import BaseCommand

from games.analysis.service import Service
from games.repeating import stop_on_signals
from server.readiness import require_no_other_secret

# On a machine that is short of cores, moves come first.
NICENESS = 5


class Command(BaseCommand):
    help = "Answer hints and reviews, and prove deals, until stopped. Several may run at once."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        require_no_other_secret()
        os.nice(NICENESS)
        # Signals keep their usual effect while it compiles, which nothing could interrupt.
        service = Service()
        service.run(stop_on_signals())
