"""Finding clubs and their members. Only a member finds a club by its id."""

from datetime import date

from django.db.models import Exists, OuterRef, QuerySet

from games.clubs.models import INVITE_LENGTH, Club, Membership, Removal
from games.models import DailyAttempt
from games.problems import Problem, ProblemError
from server.accounts.ids import is_id
from server.accounts.likeness import look_key
from server.accounts.models import Player


def find_membership(club_id: str, player_id: str | None) -> Membership:
    """The player's membership, with its club.

    Someone who has been removed is told so. To anyone else there is no such club.
    """
    memberships = Membership.objects.select_related("club").filter(player=player_id)
    if is_id(club_id) and (found := memberships.filter(club=club_id).first()):
        return found
    if is_id(club_id) and Removal.objects.filter(club=club_id, player=player_id).exists():
        raise ProblemError(Problem.BARRED_FROM_CLUB)
    raise ProblemError(Problem.NO_SUCH_CLUB)


def find_ownership(club_id: str, player_id: str | None) -> Membership:
    membership = find_membership(club_id, player_id)
    if not membership.is_owner:
        raise ProblemError(Problem.NOT_OWNER)
    return membership


def find_invitation(invite: str) -> Club:
    """The club that this invitation, or the whole link to it, leads to."""
    secret = invite.strip().rstrip("/").rpartition("/")[2]
    is_well_formed = len(secret) == INVITE_LENGTH and secret.isascii() and secret.isalnum()
    if is_well_formed and (club := Club.objects.filter(invite=secret).first()):
        return club
    raise ProblemError(Problem.NO_SUCH_INVITATION)


def clubs_of(player_id: str | None) -> QuerySet[Club]:
    """The player's clubs, in the order that they joined."""
    clubs = Club.objects.filter(memberships__player=player_id).order_by("memberships")
    return clubs if player_id else clubs.none()


def members_of(club_id: str) -> QuerySet[Player]:
    """A club's members, in the order that they joined. One who is deactivated is left out."""
    return Player.objects.filter(memberships__club=club_id, is_active=True).order_by("memberships")


def has_namesake(club_id: str, player: Player) -> bool:
    """Whether another member's name looks like the player's."""
    names = members_of(club_id).exclude(pk=player.pk).values_list("name", flat=True)
    return look_key(player.name) in map(look_key, names)


def member_ids(club_id: str) -> QuerySet[Membership, str]:
    return Membership.objects.filter(club=club_id).values_list("player", flat=True)


def yet_to_play(club_id: str, day: date) -> QuerySet[Player]:
    """The members, bots apart, who have not begun that day's daily."""
    attempts = DailyAttempt.objects.filter(player=OuterRef("pk"), daily=day)
    return members_of(club_id).filter(~Exists(attempts), is_bot=False)


def clubmates_of(player_id: str) -> QuerySet[Membership, str]:
    """The ids of everyone in the player's clubs, their own included."""
    own = Membership.objects.filter(player=player_id).values("club")
    return Membership.objects.filter(club__in=own).values_list("player", flat=True).distinct()


def club_of_room(room_code: str | None, player_id: str | None) -> Club | None:
    """The player's club whose table this room is."""
    return clubs_of(player_id).filter(room=room_code).first() if room_code else None


def is_member(club_id: str, player_id: str | None) -> bool:
    return is_id(club_id) and clubs_of(player_id).filter(pk=club_id).exists()
