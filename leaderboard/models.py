"""The boards' tables. All but the ledger's inputs can be recomputed from the games."""

from enum import IntFlag
from typing import Any

from django.conf import settings
from django.db import models

from games.models import VARIANT_NAMES, Game, Race
from leaderboard.skill import Skill


class View(IntFlag):
    """The ways of looking at a board. A player's best may be a different game in each."""

    FAIR = 1
    ALL = 2
    FAIR_AT_FIRST_SIGHT = 4
    ALL_AT_FIRST_SIGHT = 8
    # The rest are facts about a row's player, copied here so that counting needs no join.
    # With this one, a view has only accounts.
    ACCOUNTS = 16
    # With this one it has only declared bots, and without it only people.
    BOTS = 32
    # With this one it also has the players who keep off public lists.
    UNLISTED = 64


FACTS_OF_PLAYER = View.ACCOUNTS | View.BOTS | View.UNLISTED


class Standing(models.Model):
    """A player's row on one board, in one or more of its views.

    All boards share this table, so that they share one way of ranking, filtering and paging.
    """

    board = models.CharField(max_length=64)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    views = models.PositiveSmallIntegerField()
    # Lower is better, and equal scores share a rank.
    score = models.BigIntegerField()
    # Orders the rows that share a rank.
    tiebreak = models.BigIntegerField()
    # The game that the row stands for, or the latest of those that it sums up.
    game = models.ForeignKey(Game, models.DO_NOTHING, "+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "board", "views"], name="one_row_in_a_view")
        ]
        indexes = [
            models.Index(
                fields=["board", "score", "tiebreak", "player", "views"], name="board_in_order"
            ),
            # A board of friends is read from this alone, and from pages that lie close together.
            models.Index(
                fields=["board", "player", "views", "score", "tiebreak"], name="board_by_player"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.board} {self.player_id}"


class Band(models.Model):
    """How many of a board's rows have a score in one narrow range. See bands.py."""

    pk = models.CompositePrimaryKey("board", "start", "views")
    board = models.CharField(max_length=64)
    start = models.BigIntegerField()
    views = models.PositiveSmallIntegerField()
    size = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.board} {self.start}"


class DealTally(models.Model):
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES)
    deal = models.PositiveBigIntegerField()
    games = models.PositiveIntegerField(db_index=True, default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "variant"], name="one_tally_a_deal")]

    def __str__(self) -> str:
        return f"{self.variant} {self.deal}"


class Curve(models.Model):
    """How a game in a race progressed, in a few points. See curves.py."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    points: "models.JSONField[Any]" = models.JSONField()

    def __str__(self) -> str:
        return self.game_id


class RatedRace(models.Model):
    """A race's entry in the ledger. Ratings depend on the order of races, which is `number`."""

    number = models.BigAutoField(primary_key=True)
    race = models.OneToOneField(Race, models.PROTECT, related_name="ledger_entry")

    def __str__(self) -> str:
        return str(self.number)


class RatingChange(models.Model):
    """One player's line in the ledger. A merge moves it only to an account without a rating."""

    entry = models.ForeignKey(RatedRace, models.CASCADE, "changes")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", db_index=False)
    game = models.OneToOneField(Game, models.PROTECT, related_name="rating_change")
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES)
    place = models.PositiveSmallIntegerField()

    # The rating before and after the race. See skill.Skill.
    mu_before = models.FloatField()
    mu = models.FloatField()
    sigma = models.FloatField()
    experience = models.PositiveIntegerField()
    newcomer_races = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "variant", "entry"], name="one_line_a_race")
        ]

    def __str__(self) -> str:
        return f"{self.entry_id} {self.player_id}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.experience, self.newcomer_races)

    @property
    def change(self) -> int:
        return self.skill.rating - round(self.mu_before)


class DroppedFriend(models.Model):
    """Someone whom a player has raced or shares a club with, but has taken off their friends."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "dropped_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="dropped_once")]

    def __str__(self) -> str:
        return f"{self.player_id} {self.other_id}"


class StartingPoint(models.Model):
    """The deal from which a player goes through the numbered ones, if that is not the first."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, "starting_points", db_index=False
    )
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES)
    deal = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant"], name="one_start")]

    def __str__(self) -> str:
        return f"{self.player_id} {self.variant} {self.deal}"


class Thinking(models.Model):
    """How long a game's pauses took, so that its history is read only once. See improvement.py."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="thinking")
    total_ms = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.game_id
