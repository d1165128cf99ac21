from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game
from server.accounts.likeness import MAX_NAME_LENGTH

MAX_NOTE_LENGTH = 500


class Report(models.Model):
    """A complaint about a name or a win. It is deleted when a moderator has dealt with it."""

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "reports_made")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "reports_against")
    # Null if it is about the name.
    game = models.ForeignKey(Game, models.CASCADE, "+", null=True)
    # The player's name then, since they may have changed it.
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.player_id} {self.game_id or self.name}"


class Remedy(models.TextChoices):
    """What a moderator can do. The labels are as the log says it."""

    VOID = "void", _("Voided a win")
    RESTORE = "restore", _("Restored a win")
    HIDE_NAME = "hide-name", _("Hid the name")
    SHOW_NAME = "show-name", _("Showed the name again")
    SUSPEND = "suspend", _("Suspended the player")
    REINSTATE = "reinstate", _("Ended the suspension")
    RECOVER = "recover", _("Made a recovery link")
    DISMISS = "dismiss", _("Dismissed a report")


class Decision(models.Model):
    """One line of the log. It holds no names, so that deleting a player erases theirs."""

    remedy = models.CharField(max_length=16, choices=Remedy)
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")
    # Null once a guest who never played has been purged.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "decisions", null=True)
    game = models.ForeignKey(Game, models.PROTECT, "+", null=True)
    reason = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.remedy} {self.player_id}"
