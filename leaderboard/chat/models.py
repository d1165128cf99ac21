"""A club's webhook, and what is to be posted to it. Neither is in the admin."""

from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.clubs.models import Club
from games.tournaments.models import Tournament
from leaderboard.chat.addresses import MAX_ADDRESS_LENGTH


class HookFault(StrEnum):
    GONE = "gone"
    REFUSED = "refused"
    FAILING = "failing"
    NOT_ALLOWED = "not_allowed"
    OWNER_LEFT = "owner_left"
    NEW_PASSWORD = "new_password"


FAULT_NAMES = {
    HookFault.GONE.value: _("The webhook or its channel no longer exists."),
    HookFault.REFUSED.value: _("The chat refused this site’s message."),
    HookFault.FAILING.value: _("Several messages in a row could not be delivered."),
    HookFault.NOT_ALLOWED.value: _("This site no longer posts to that host."),
    HookFault.OWNER_LEFT.value: _("The owner who connected it is no longer in the club."),
    HookFault.NEW_PASSWORD.value: _("The site has a new password, and others may read that chat."),
}


class PostSubject(StrEnum):
    GREETING = "greeting"
    DAILY = "daily"
    TOURNAMENT_OPENED = "tournament_opened"
    TOURNAMENT_FINISHED = "tournament_finished"


class Hook(models.Model):
    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="hook")
    # A secret. It is erased once the service has said that it is gone.
    address = models.CharField(max_length=MAX_ADDRESS_LENGTH, blank=True)
    host = models.CharField(max_length=MAX_ADDRESS_LENGTH)
    language = models.CharField(max_length=8)
    connected_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "hooks", null=True)
    # Why it was turned off. Empty while it is on.
    fault = models.CharField(max_length=16, choices=FAULT_NAMES, blank=True)
    # How many posts in a row were lost.
    failures = models.PositiveSmallIntegerField(default=0)
    # Nothing is sent before this. A worker that is sending holds the hook by moving it ahead.
    ready_at = models.DateTimeField()
    posted_at = models.DateTimeField(null=True)
    # The latest day whose results have been queued.
    last_day = models.DateField(null=True)

    def __str__(self) -> str:
        return f"{self.club_id} {self.host}"


class Post(models.Model):
    """The facts of one message. It is worded when it is sent, with names as they are then."""

    hook = models.ForeignKey(Hook, models.CASCADE, "posts", db_index=False)
    subject = models.CharField(max_length=24)
    # The day, or the tournament's id, so that a repeated event adds nothing.
    key = models.CharField(max_length=32)
    tournament = models.ForeignKey(Tournament, models.CASCADE, "+", null=True)
    # Rows of rank, player's id, wins and total milliseconds.
    podium: "models.JSONField[Any]" = models.JSONField(default=list)
    is_waiting = models.BooleanField(default=True)
    tries = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hook", "subject", "key"], name="one_post")]
        indexes = [
            models.Index(fields=["hook"], condition=models.Q(is_waiting=True), name="waiting_posts")
        ]

    def __str__(self) -> str:
        return f"{self.hook_id} {self.subject} {self.key}"
