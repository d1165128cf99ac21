"""A notice holds facts and no words, so that it is read in any language and with current names."""

from datetime import timedelta
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db import models

from games.clubs.models import Club
from games.models import Challenge, Game
from games.tournaments.models import Tournament

MAX_NOTICES = 50
LONGEST_LIFE = timedelta(days=30)


class Topic(StrEnum):
    CHALLENGE_PLAYED = "challenge_played"
    CHALLENGE_BEATEN = "challenge_beaten"
    TOURNAMENT_OPENED = "tournament_opened"
    TOURNAMENT_CLOSING = "tournament_closing"
    TOURNAMENT_FINISHED = "tournament_finished"
    WIN_VOIDED = "win_voided"
    WEEK_ENDED = "week_ended"
    MONTH_ENDED = "month_ended"
    TABLE_OPENED = "table_opened"
    CHAT_TURNED_OFF = "chat_turned_off"


class Notice(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "notices", db_index=False)
    topic = models.CharField(max_length=24)
    # Tells this happening from others of its topic, so that a repeated event adds nothing.
    key = models.CharField(max_length=64)
    # A notice with a club is shown only while its player is a member.
    club = models.ForeignKey(Club, models.CASCADE, "+", null=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, "+", null=True)
    challenge = models.ForeignKey(Challenge, models.CASCADE, "+", null=True)
    # The answer to that challenge, or the win that was voided.
    game = models.ForeignKey(Game, models.CASCADE, "+", null=True)
    # The first day of a season.
    day = models.DateField(null=True)
    # The ids of those whom it names. Some may since have been merged into others.
    people: "models.JSONField[Any]" = models.JSONField(default=list)
    is_read = models.BooleanField(default=False)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "topic", "key"], name="one_notice")
        ]
        indexes = [
            models.Index(
                fields=["player", "expires_at"],
                condition=models.Q(is_read=False),
                name="unread_notices",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} {self.topic} {self.key}"
