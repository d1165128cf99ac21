from typing import Any

from django.core.management import BaseCommand

from server.readiness import adopt_secret


class Command(BaseCommand):
    help = "Makes this SECRET_KEY the database's. Browsers that knew another are signed out."

    def handle(self, *args: Any, **options: Any) -> None:
        adopt_secret()
        self.stdout.write("Processes with any other SECRET_KEY will now refuse to start.")
