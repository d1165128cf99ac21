"""Keeps clubs in step with players who are merged, deleted or deactivated."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from games import events
from games.clubs import actions
from games.clubs.models import Club, Membership, Removal
from games.deals import days
from games.problems import ProblemError
from server.accounts.models import Player
from server.accounts.signals import guest_left_behind, player_changed, player_erased, players_merged


@receiver(events.games_merging)
def lock_clubs_first(guest: Player, **kwargs: Any) -> None:
    """Everyone else locks a club before its tournaments and its room, so a merge must too."""
    for club_id in sorted(_club_ids_of(guest)):
        actions.lock(club_id)


@receiver(players_merged)
def give_clubs_to_account(guest: Player, account: Player, **kwargs: Any) -> None:
    """Move the guest's memberships and removals. That may pass the limit on clubs a player."""
    both = [guest, account]
    ids = _club_ids_of(guest) | {*guest.club_removals.values_list("club", flat=True)}
    for club in filter(None, map(actions.lock, sorted(ids))):
        memberships = [*Membership.objects.filter(club=club, player__in=both)]
        removals = Removal.objects.filter(club=club, player__in=both)
        removal = removals.order_by("pk").first()
        removals.delete()
        club.memberships.filter(player__in=both).delete()
        is_owner = any(each.is_owner for each in memberships)
        # An owner may have removed a stray guest of an account that belongs. But an account that
        # was removed does not get back in as a guest.
        belongs = is_owner or any(each.player_id == account.pk for each in memberships)
        if removal and not belongs:
            removal.player = account
            removal.save(force_insert=True)
        elif memberships:
            first = min(memberships, key=lambda each: each.pk)
            first.player, first.is_owner = account, is_owner
            first.save(force_insert=True)
        events.club_changed.send(Club, club=club)


@receiver(guest_left_behind)
def admit_account_to_clubs(guest: Player, account: Player, **kwargs: Any) -> None:
    """Give the account the guest's rights. The guest stays a member, and so keeps its results."""
    for club in filter(None, map(actions.lock, sorted(_club_ids_of(guest)))):
        if theirs := club.memberships.filter(player=guest).first():
            with suppress(ProblemError):
                _admit_like(theirs, account)


@receiver(player_erased)
def leave_all_clubs(player: Player, **kwargs: Any) -> None:
    player.club_removals.all().delete()
    for club_id in sorted(_club_ids_of(player)):
        actions.lock(club_id)
        for membership in Membership.objects.filter(club=club_id, player=player):
            actions.end_membership(membership)


@receiver(player_changed)
def give_clubs_an_owner(player: Player, **kwargs: Any) -> None:
    """A deactivated player stays a member, in case they are restored, but cannot run a club."""
    able = Membership.objects.filter(
        club__memberships__player=player, is_owner=True, player__is_active=True
    )
    ownerless = player.memberships.exclude(club__in=able.values("club"))
    for club in filter(None, map(actions.lock, sorted(ownerless.values_list("club", flat=True)))):
        actions.ensure_owner(club)


def _club_ids_of(player: Player) -> set[str]:
    return {*player.memberships.values_list("club", flat=True)}


def _admit_like(membership: Membership, account: Player) -> None:
    """Raises ProblemError if the club refuses the account, which it cannot do to an owner's."""
    club = membership.club
    if not membership.is_owner:
        actions.require_place(club, account.pk)
    club.removals.filter(player=account).delete()
    own, _ = club.memberships.get_or_create(player=account, defaults={"joined_on": days.today()})
    own.is_owner |= membership.is_owner
    own.save(update_fields=["is_owner"])
    events.club_changed.send(Club, club=club)
