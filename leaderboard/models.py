from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game


class Standing(models.Model):
    """One player's row on one board. Derived from the games, and can be rebuilt from them.

    All boards share this table, so that they share one way of ranking and paging.
    """

    board = models.CharField(_("board"), max_length=64)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, "standings", verbose_name=_("player")
    )
    # Lower is better, and equal scores share a rank.
    score = models.BigIntegerField(_("score"))
    # Orders the rows that share a rank.
    tiebreak = models.BigIntegerField(_("tiebreak"))
    game = models.ForeignKey(Game, models.CASCADE, "+", verbose_name=_("game"))

    class Meta:
        verbose_name = _("standing")
        verbose_name_plural = _("standings")
        constraints = [
            models.UniqueConstraint(fields=["board", "player"], name="one_standing_per_player")
        ]
        indexes = [
            models.Index(fields=["board", "score", "tiebreak", "player"], name="board_in_order")
        ]

    def __str__(self) -> str:
        return f"{self.board} {self.player_id}"
