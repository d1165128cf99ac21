import os
from typing import Any

from games.deals.solver_service import SolverService
from games.repeating import stop_on_signals
from server.management.background import BackgroundCommand
from server.readiness import require_no_other_secret

# On a machine that is short of cores, moves come first.
NICENESS = 5


class Command(BackgroundCommand):
    help = "Answer hints and reviews, and prove deals, until stopped. Several may run at once."
    # A job is bounded in positions, and the longest takes seconds of a core.
    unhealthy_after_s = 5 * 60

    def handle(self, *args: Any, **options: Any) -> None:
        require_no_other_secret()
        os.nice(NICENESS)
        # Signals keep their usual effect while it compiles, which nothing could interrupt.
        service = SolverService()
        stop = stop_on_signals()
        self.repeat(stop, service.tasks(stop), options)
