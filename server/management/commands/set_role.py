from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from server.accounts.models import Player


class Command(BaseCommand):
    help = "Makes an existing account an admin, or an ordinary player again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="The name that the account signs in with.")
        parser.add_argument("role", choices=["admin", "player"])

    def handle(self, *args: Any, name: str, role: str, **options: Any) -> None:
        try:
            account = Player.objects.get_by_natural_key(name)
        except Player.DoesNotExist:
            raise CommandError(
                f"No account signs in as “{name}”. A guest must sign up first."
            ) from None
        if role == "admin" and not account.is_active:
            raise CommandError(f"{account.username} is deactivated, and so could not sign in.")
        account.is_staff = account.is_superuser = role == "admin"
        account.save(update_fields=["is_staff", "is_superuser"])
        outcome = "can now open /admin/" if account.is_staff else "is now an ordinary player"
        self.stdout.write(f"{account.username} {outcome}.")
