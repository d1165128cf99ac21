"""Signing up, merging, erasing and suspending players. Their rows stay, as games point at them."""

from datetime import date
from typing import cast

from django.contrib.auth.hashers import make_password
from django.db import transaction

from server.accounts.models import Handover, Player
from server.accounts.names import DELETED_NAME, generate_name
from server.accounts.signals import (
    guest_left_behind,
    merge_considered,
    player_changed,
    player_erased,
    players_merged,
)


@transaction.atomic
def sign_up(
    guest: Player | None, name: str, password: str, email: str = "", salt: str | None = None
) -> Player:
    """Make an account of a guest in place, or of a stranger. Raises ValidationError."""
    if guest:
        guest.lock()
    player = guest if guest and guest.is_active else Player.objects.create_guest()
    player.username = name = player.validate_account_name(name)
    if player.hidden_name:
        player.hidden_name = name
    else:
        player.name = name
    player.email = email
    player.password = make_password(password, salt)
    player.save()
    player_changed.send(Player, player=player)
    return player


def days_lost_by_merging(guest: Player, into: Player) -> list[date]:
    """Return the days on which either would lose a ranked result."""
    if guest == into or guest.is_account:
        return []
    answers = merge_considered.send(Player, guest=guest, account=into)
    return sorted({day for _, days in answers for day in cast(list[date], days)})


@transaction.atomic
def merge(guest: Player, into: Player) -> None:
    """Merge a guest into another player, and deactivate the guest.

    It does nothing unless `guest` is still a guest, and both are still active.
    """
    if not _lock_guest_and_successor(guest, into):
        return
    guest.merged_guests.update(merged_into=into)
    if into.is_account:
        # Whoever used this browser before may hold one, and has not given the password.
        guest.tokens.all().delete()
    guest.tokens.update(player=into)
    if guest.is_unlisted and not into.is_unlisted:
        into.set_unlisted(True)  # Or signing in would publish the guest's games.
    guest.merged_into, guest.is_active = into, False
    guest.save(update_fields=["merged_into", "is_active"])
    players_merged.send(Player, guest=guest, account=into)


@transaction.atomic
def leave_behind(guest: Player, account: Player) -> None:
    """Give the account the guest's clubs and tournaments. The guest keeps their games."""
    if _lock_guest_and_successor(guest, account):
        guest_left_behind.send(Player, guest=guest, account=account)


def _lock_guest_and_successor(guest: Player, successor: Player) -> bool:
    """Lock both, and return whether they are still a guest and another active player."""
    # In one order, so that two merges cannot wait for each other.
    for player in sorted([guest, successor], key=lambda player: player.pk):
        player.lock()
    return guest != successor and not guest.is_account and guest.is_active and successor.is_active


@transaction.atomic
def erase(player: Player) -> None:
    """Blank the row, and those merged into it. Its sessions end, since it is no longer active."""
    player.lock()
    player.tokens.all().delete()
    Handover.objects.filter(player=player).delete()
    player.merged_guests.update(name=DELETED_NAME, hidden_name="")
    player.name, player.username = DELETED_NAME, None
    player.hidden_name = player.email = ""
    player.is_active = player.is_staff = player.is_superuser = player.is_moderator = False
    player.last_login = None
    player.set_unusable_password()
    player.save()
    player_erased.send(Player, player=player)
    player_changed.send(Player, player=player)


@transaction.atomic
def set_active(player: Player, is_active: bool) -> None:
    """Suspend a player, whose sessions and tokens then stop working, or let them back."""
    player.lock()
    player.is_active = is_active
    player.save(update_fields=["is_active"])
    player_changed.send(Player, player=player)


@transaction.atomic
def hide_name(player: Player) -> None:
    """Show the player under a generated name.

    An account still signs in by its own name, and nobody else can take it.
    """
    player.lock()
    if not player.hidden_name:
        _show_as(player, generate_name(), hidden=player.name)


@transaction.atomic
def restore_name(player: Player) -> None:
    player.lock()
    if player.hidden_name:
        _show_as(player, player.hidden_name, hidden="")


def _show_as(player: Player, name: str, hidden: str) -> None:
    player.name, player.hidden_name = name, hidden
    player.save(update_fields=["name", "hidden_name"])
    player_changed.send(Player, player=player)
