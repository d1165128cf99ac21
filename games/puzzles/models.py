from django.db import models

from games.models import Game


class Puzzle(models.Model):
    """What the solver has found in a game that was not won. It belongs to the game's player."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="puzzle")
    # How many of the game's moves come before the one that lost it. Null if none is proven to.
    moves_before = models.PositiveIntegerField(null=True)
    # A move that is proven to keep the win.
    saving_move = models.CharField(max_length=4, blank=True)
    # When it is to be offered again. Null once it is solved, or if there is nothing to solve.
    due_at = models.DateTimeField(null=True)
    # Since it was last offered, the player has answered wrongly or been shown the answer.
    is_missed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.game_id
