"""A club, its members, and those whom an owner has removed."""

from enum import StrEnum

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from games.models import Room
from server.accounts.emblems import random_colour, random_emblem
from server.accounts.ids import ID_LENGTH, new_id
from server.accounts.likeness import MAX_NAME_LENGTH

MAX_MEMBERS = 500
MAX_CLUBS_A_PLAYER = 20
INVITE_LENGTH = 16


class LeagueMeasure(StrEnum):
    TIME = "time"
    MOVES = "moves"


MEASURE_NAMES = {
    LeagueMeasure.TIME.value: _("Fastest time"),
    LeagueMeasure.MOVES.value: _("Fewest moves"),
}


def new_invite() -> str:
    return get_random_string(INVITE_LENGTH)


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    emblem = models.CharField(_("emblem"), max_length=16, default=random_emblem)
    colour = models.CharField(_("colour"), max_length=16, default=random_colour)
    # It is stored as it is, since any member can show it again.
    invite = models.CharField(max_length=INVITE_LENGTH, unique=True, default=new_invite)
    # The club's table. Null until someone first sits down.
    room = models.OneToOneField(Room, models.PROTECT, related_name="club", null=True)
    league_measure = models.CharField(
        max_length=8, choices=MEASURE_NAMES, default=LeagueMeasure.TIME.value
    )
    league_handicap = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    def get_invitation_url(self) -> str:
        return reverse("club-invitation", args=[self.invite])


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, "memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "memberships")
    is_owner = models.BooleanField(default=False)
    # The site's day. The member's dailies count in the league from this one on.
    joined_on = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.club_id} {self.player_id}"


class Removal(models.Model):
    """Someone whom an owner has removed. No invitation lets them in, but an owner can."""

    club = models.ForeignKey(Club, models.CASCADE, "removals", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "club_removals")
    # Their membership's, so that a removal which is taken back costs them nothing in the league.
    joined_on = models.DateField(null=True)
    removed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.club_id} {self.player_id}"
