from typing import Any

from django.core.management.base import BaseCommand

from leaderboard.rebuilding import rebuild


class Command(BaseCommand):
    help = "Work out every board afresh from the archived games and the ledger of ratings."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rows on all boards: {rebuild()}")
