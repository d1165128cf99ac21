"""Founding, joining and running a club. Each raises ProblemError.

Whatever changes who belongs to a club holds its row's lock, so that it cannot overfill or lose its
last owner. A player's row is always locked before a club's.
"""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import events
from games.clubs.models import MAX_CLUBS_A_PLAYER, MAX_MEMBERS, Club, Membership, new_invite
from games.clubs.queries import find_invitation, find_membership, find_ownership
from games.deals import days
from games.limits import NEW_CLUBS
from games.problems import Problem, ProblemError
from server.accounts.ids import derived_id, is_id, new_id
from server.accounts.models import Player

# After that, nobody is made a member again without asking for it.
UNDO_REMOVAL_WITHIN = timedelta(days=7)


@transaction.atomic
def found(owner: Player, name: str, key: str | None = None, **details: Any) -> Club:
    """Make a club with one member. The same `key` again makes no second."""
    owner.lock()
    club_id = derived_id("club", owner.pk, key) if key else new_id()
    if Club.objects.filter(pk=club_id).exists():
        return find_membership(club_id, owner.pk).club
    NEW_CLUBS.require(owner.pk)
    club = Club.objects.create(id=club_id, name=name, **details)
    _admit(club, owner, is_owner=True)
    return club


@transaction.atomic
def join(invite: str, player: Player) -> Club:
    player.lock()
    lock(find_invitation(invite).pk)
    # The invitation may have been renewed while this waited for the lock.
    club = find_invitation(invite)
    if not club.memberships.filter(player=player).exists():
        require_place(club, player.pk)
        _admit(club, player)
    return club


def require_place(club: Club, player_id: str | None) -> None:
    """Refuse someone who has been removed from the club, and anyone if it is full."""
    if player_id and club.removals.filter(player=player_id).exists():
        raise ProblemError(Problem.BARRED_FROM_CLUB)
    if club.memberships.count() >= MAX_MEMBERS:
        raise ProblemError(Problem.CLUB_FULL)


@transaction.atomic
def leave(club_id: str, player: Player) -> None:
    lock(club_id)
    end_membership(find_membership(club_id, player.pk))


@transaction.atomic
def remove(club_id: str, owner: Player, player_id: str) -> Club:
    """Remove a member and keep them out. A second request changes nothing."""
    club = lock_as_owner(club_id, owner)
    if player_id == owner.pk:
        raise ProblemError(Problem.CANNOT_REMOVE_SELF)
    if not (is_id(player_id) and club.removals.filter(player=player_id).exists()):
        membership = _find_member(club, player_id)
        club.removals.create(player_id=player_id, joined_on=membership.joined_on)
        end_membership(membership)
    return club


@transaction.atomic
def readmit(club_id: str, owner: Player, player_id: str) -> Club:
    """Let someone who was removed use the invitation again.

    Soon after the removal they get their place back at once, with their results in open seasons.
    """
    club = lock_as_owner(club_id, owner)
    if is_id(player_id) and (removal := club.removals.filter(player=player_id).first()):
        removal.delete()
        if removal.joined_on and timezone.now() - removal.removed_at < UNDO_REMOVAL_WITHIN:
            require_place(club, player_id)
            club.memberships.create(player_id=player_id, joined_on=removal.joined_on)
            events.club_changed.send(Club, club=club)
    return club


@transaction.atomic
def promote(club_id: str, owner: Player, player_id: str) -> Club:
    club = lock_as_owner(club_id, owner)
    club.memberships.filter(pk=_find_member(club, player_id).pk).update(is_owner=True)
    return club


@transaction.atomic
def change(club_id: str, owner: Player, **details: Any) -> Club:
    """Change the name, the emblem or the league's rules."""
    club = lock_as_owner(club_id, owner)
    for name, value in details.items():
        setattr(club, name, value)
    club.save(update_fields=details)
    events.club_changed.send(Club, club=club)
    return club


def renew_invitation(club_id: str, owner: Player) -> Club:
    return change(club_id, owner, invite=new_invite())


def renew_all_invitations() -> None:
    for club_id in Club.objects.values_list("pk", flat=True):
        Club.objects.filter(pk=club_id).update(invite=new_invite())


@transaction.atomic
def delete(club_id: str, owner: Player) -> None:
    lock_as_owner(club_id, owner).delete()


def lock(club_id: str) -> Club | None:
    """Hold the club's row until the transaction ends, and return it as it is now."""
    clubs = Club.objects.select_for_update(no_key=True)
    return clubs.filter(pk=club_id).first() if is_id(club_id) else None


def end_membership(membership: Membership) -> None:
    """Take a member out of their club, whose lock the caller holds. The last one takes it along."""
    club = membership.club
    membership.delete()
    if club.memberships.exists():
        ensure_owner(club)
        events.club_changed.send(Club, club=club)
    else:
        club.delete()


def ensure_owner(club: Club) -> None:
    """Make the member of longest standing an owner, if no owner can act."""
    able = club.memberships.filter(player__is_active=True).order_by("-is_owner", "joined_on", "pk")
    if (first := able.first()) and not first.is_owner:
        first.is_owner = True
        first.save(update_fields=["is_owner"])


def _admit(club: Club, player: Player, *, is_owner: bool = False) -> None:
    if not player.is_active:
        raise ProblemError(Problem.NOT_SIGNED_IN)
    if player.memberships.count() >= MAX_CLUBS_A_PLAYER:
        raise ProblemError(Problem.TOO_MANY_CLUBS)
    club.memberships.create(player=player, is_owner=is_owner, joined_on=days.today())
    ensure_owner(club)
    events.club_changed.send(Club, club=club)


def lock_as_owner(club_id: str, owner: Player) -> Club:
    lock(club_id)
    return find_ownership(club_id, owner.pk).club


def _find_member(club: Club, player_id: str) -> Membership:
    if is_id(player_id) and (found := club.memberships.filter(player=player_id).first()):
        return found
    raise ProblemError(Problem.NO_SUCH_MEMBER)
