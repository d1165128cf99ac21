from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from server.accounts.models import Player

_OUTCOMES = {
    "admin": "can now open /admin/ and /moderation",
    "moderator": "can now open /moderation",
    "player": "is now an ordinary player",
}


class Command(BaseCommand):
    help = "Makes an existing account an admin or a moderator, or an ordinary player again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="The name that the account signs in with.")
        parser.add_argument("role", choices=_OUTCOMES)

    def handle(self, *args: Any, name: str, role: str, **options: Any) -> None:
        try:
            account = Player.objects.get_by_natural_key(name)
        except Player.DoesNotExist:
            raise CommandError(
                f"No account signs in as “{name}”. A guest must sign up first."
            ) from None
        if role != "player" and not account.is_active:
            raise CommandError(f"{account.username} is suspended, and so could not sign in.")
        account.is_staff = account.is_superuser = role == "admin"
        account.is_moderator = role == "moderator"
        account.save(update_fields=["is_staff", "is_superuser", "is_moderator"])
        self.stdout.write(f"{account.username} {_OUTCOMES[role]}.")
