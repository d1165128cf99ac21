"""The archive. While a race is live Redis is its authority, and its row only holds the code."""

from collections.abc import Container
from datetime import date
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.freecell.board import CELL_COUNT
from games.freecell.rules import Rules, Variant
from games.race.codes import CODE_LENGTH
from games.race.kinds import Kind
from games.race.seats import GameStatus
from games.solver.difficulty import Difficulty
from server.accounts.ids import ID_LENGTH, new_id
from server.accounts.models import Player

MAX_KEY_LENGTH = 64

VARIANT_NAMES = {
    Variant.FREECELL.value: _("FreeCell"),
    Variant.BAKERS.value: _("Baker’s Game"),
    Variant.RELAXED.value: _("Relaxed FreeCell"),
}
KIND_NAMES = {
    Kind.FRIENDS.value: _("Race"),
    Kind.SOLO.value: _("Solo"),
    Kind.DAILY.value: _("Daily"),
    Kind.GHOST.value: _("Ghost race"),
    Kind.TOURNAMENT.value: _("Tournament"),
}
DIFFICULTY_NAMES = {
    Difficulty.EASY.value: _("Easy"),
    Difficulty.MEDIUM.value: _("Medium"),
    Difficulty.HARD.value: _("Hard"),
}
ENDING_NAMES = {
    GameStatus.WON.value: _("Won"),
    GameStatus.RESIGNED.value: _("Resigned"),
    GameStatus.TIMED_OUT.value: _("Out of time"),
}

# The games that lists and boards may know of. The others are a tournament's, while it lasts.
UNSEALED = models.Q(sealed_until__isnull=True)
# The games on a daily that keep their player's streak.
KEEPS_STREAK = models.Q(status=GameStatus.WON.value, keeps_streak=True, voided=False)
# The wins that can be a player's personal bests.
FAIR_FREECELL_WINS = UNSEALED & models.Q(
    variant=Variant.FREECELL.value,
    time_ms__isnull=False,
    flagged=False,
    assisted=False,
    handicapped=False,
)


class DealAndRules(models.Model):
    deal = models.PositiveBigIntegerField(_("deal"))
    variant = models.CharField(_("variant"), max_length=16, choices=VARIANT_NAMES)
    cells = models.PositiveSmallIntegerField(_("cells"))
    autoplay = models.BooleanField(_("autoplay"))
    # Set if this was that day's daily deal when it was chosen. It is sealed until an hour after.
    day = models.DateField(_("day"), null=True)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return Rules(Variant(self.variant), self.cells, self.autoplay)


class Room(models.Model):
    """The people behind a link. It outlives its races, and is named by the code of the first."""

    code = models.CharField(primary_key=True, max_length=CODE_LENGTH)
    # As games.race.room.RoomState spells it. While Redis has the newest race, its copy counts.
    state: "models.JSONField[Any]" = models.JSONField()

    def __str__(self) -> str:
        return self.code


class Race(DealAndRules):
    """A deal and one or more seats. Its rules are the default for its games."""

    code = models.CharField(_("code"), primary_key=True, max_length=CODE_LENGTH)
    kind = models.CharField(_("kind"), max_length=16, choices=KIND_NAMES)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", verbose_name=_("host"))
    typed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True, verbose_name=_("deal chosen by")
    )
    # As games.race.options.Options spells them. Those that queries need are columns as well.
    options: "models.JSONField[Any]" = models.JSONField(_("options"), default=dict)
    rated = models.BooleanField(_("rated"), default=False)
    unlisted = models.BooleanField(_("unlisted"), default=False, db_default=False)
    deal_difficulty = models.CharField(
        _("difficulty"), max_length=8, choices=DIFFICULTY_NAMES, blank=True
    )
    par = models.PositiveSmallIntegerField(_("par"), null=True)
    # Null for a race of one, and for one that had finished before there were rooms.
    room = models.ForeignKey(
        Room, models.PROTECT, "races", null=True, db_index=False, verbose_name=_("room")
    )
    number_in_room = models.PositiveIntegerField(_("number in the room"), null=True)
    round_number = models.PositiveSmallIntegerField(_("round"), default=1)
    # Null in the first round itself.
    first_round = models.ForeignKey(
        "self", models.PROTECT, "later_rounds", null=True, verbose_name=_("first round")
    )
    next = models.OneToOneField(
        "self", models.SET_NULL, related_name="previous", null=True, verbose_name=_("next race")
    )
    created_at = models.DateTimeField(_("created"))
    started_at = models.DateTimeField(_("started"), null=True)
    finished_at = models.DateTimeField(_("finished"), null=True)
    # The whole site was away for over 30 seconds while it ran, so it moves no rating.
    interrupted = models.BooleanField(_("interrupted"), default=False, db_default=False)
    # A daily attempt that became practice, when its player was merged with one who had another.
    superseded = models.BooleanField(_("superseded"), default=False, db_default=False)
    # As games.race.state.Seal has them, if the race was played under one.
    seal = models.CharField(_("seal"), max_length=32, blank=True, default="", db_default="")
    seal_ends_at = models.DateTimeField(_("sealed until"), null=True)

    class Meta:
        verbose_name = _("race")
        verbose_name_plural = _("races")
        constraints = [
            models.UniqueConstraint(fields=["room", "number_in_room"], name="races_of_a_room")
        ]
        indexes = [
            models.Index(fields=["deal", "variant", "kind", "finished_at"], name="races_on_a_deal"),
            models.Index(fields=["kind", "finished_at"], name="races_by_time"),
            models.Index(
                fields=["host", "created_at"],
                condition=models.Q(finished_at=None, typed_by=None),
                name="open_races_on_drawn_deals",
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code], query={"results": 1})


class GameQuerySet(models.QuerySet["Game"]):
    def by_people(self) -> Self:
        return self.exclude(player__in=Player.objects.bots())

    def listed(self) -> Self:
        """Leave out the games that are to be on no public list, by their race or their player."""
        return self.filter(unlisted=False).exclude(player__in=Player.objects.unlisted())


class Game(DealAndRules):
    """One player's attempt in a race, stored when it ends."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    race = models.ForeignKey(Race, models.PROTECT, "games", verbose_name=_("race"))
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "games", verbose_name=_("player")
    )
    seat = models.PositiveSmallIntegerField(_("seat"))
    delay_ms = models.PositiveIntegerField(_("start delay (ms)"))
    status = models.CharField(_("status"), max_length=16, choices=ENDING_NAMES)
    time_ms = models.PositiveIntegerField(_("time (ms)"), null=True)
    moves = models.PositiveIntegerField(_("moves"))
    undos = models.PositiveIntegerField(_("undos"))
    home = models.PositiveSmallIntegerField(_("cards home"))
    # Null in a race that was placed by cards home alone.
    progress = models.PositiveSmallIntegerField(_("progress (%)"), null=True)
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    first_sight = models.BooleanField(_("first sight"))
    flagged = models.BooleanField(_("flagged"), default=False)
    # A moderator has struck out this win. It is flagged as well, and is on no board in any view.
    voided = models.BooleanField(_("voided"), default=False, db_default=False)
    assisted = models.BooleanField(_("assisted"), default=False)
    # False if the server checked the moves, but cannot vouch for the time.
    timed = models.BooleanField(_("timed"), default=True, db_default=True)
    # Whether a win keeps the daily streak of `day`: it can rank, and was created that day.
    keeps_streak = models.BooleanField(_("keeps a streak"), default=True, db_default=True)
    # Copied from the race, so that the form board needs no join to leave such games out.
    difficulty_chosen = models.BooleanField(_("difficulty chosen"), default=False)
    # Of every game in a race where any seat has a handicap.
    handicapped = models.BooleanField(_("handicapped"), default=False)
    # Copied from the race, so that lists and boards need no join to leave such games out.
    unlisted = models.BooleanField(_("unlisted"), default=False, db_default=False)
    # Whether the others in its race count as people whom its player has met. That takes a room,
    # and one that showed no generated names.
    has_rivals = models.BooleanField(default=False, db_default=False, editable=False)
    # The end of its race's seal. The worker clears it after that, and so puts the game on boards.
    sealed_until = models.DateTimeField(_("sealed until"), null=True)
    started_at = models.DateTimeField(_("started"))
    ended_at = models.DateTimeField(_("ended"))
    board: "models.JSONField[Any]" = models.JSONField(_("final board"))
    # Null for a moment, if the race's ending is handled before the game's own.
    history: "models.JSONField[Any]" = models.JSONField(_("history"), null=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [
            models.UniqueConstraint(fields=["race", "seat"], name="one_game_per_seat"),
            models.CheckConstraint(
                condition=models.Q(status="won", timed=True, time_ms__isnull=False)
                | (~models.Q(status="won", timed=True) & models.Q(time_ms__isnull=True)),
                name="only_timed_wins_have_a_time",
            ),
        ]
        indexes = [
            # A map of deals is read from this alone.
            models.Index(
                fields=[
                    *("player", "deal", "variant", "status"),
                    *("day", "sealed_until", "handicapped", "place", "voided", "unlisted"),
                ],
                name="deals_of_a_player",
            ),
            models.Index(
                fields=[
                    "player",
                    "started_at",
                    "id",
                    "status",
                    "voided",
                    "unlisted",
                    "sealed_until",
                    "race",
                ],
                name="outcomes_of_a_player",
            ),
            models.Index(
                fields=["player", "race"],
                condition=models.Q(place=None, handicapped=True),
                name="unplaced_handicapped_games",
            ),
            models.Index(fields=["ended_at"], name="games_by_time"),
            models.Index(fields=["sealed_until"], condition=~UNSEALED, name="sealed_games"),
            # Streaks and rivals are read from these alone, without the games' wide rows.
            models.Index(
                fields=["player", "day", "variant", "status", "keeps_streak", "voided"],
                name="games_of_a_player_by_day",
            ),
            models.Index(
                fields=["player", "race", "place", "handicapped", "voided", "unlisted"],
                condition=models.Q(has_rivals=True),
                name="races_of_a_player",
            ),
            models.Index(fields=["race", "player", "place", "voided"], name="players_of_a_race"),
            # So that archiving a game costs the same however many others its player has.
            models.Index(
                fields=["player", "deal"],
                condition=models.Q(first_sight=True),
                name="first_sights_of_a_deal",
            ),
            models.Index(
                fields=["player", "variant", "started_at", "id"],
                condition=models.Q(first_sight=True, difficulty_chosen=False),
                name="games_that_make_form",
            ),
            models.Index(fields=["time_ms"], name="games_by_speed"),
            # A profile's bests and its chart.
            models.Index(
                fields=["player", "time_ms", "started_at", "first_sight", "unlisted"],
                condition=FAIR_FREECELL_WINS,
                name="fair_wins_by_speed",
            ),
            models.Index(
                fields=["player", "moves", "time_ms", "started_at", "autoplay", "unlisted"],
                condition=FAIR_FREECELL_WINS,
                name="fair_wins_by_moves",
            ),
            # SQLite would read each game's row for the variant, though the condition settles it.
            models.Index(
                fields=["player", "started_at", "id", "unlisted", "variant"],
                condition=FAIR_FREECELL_WINS,
                name="fair_wins_by_time",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.id])

    def deal_unless_on(self, secret_days: Container[date]) -> int | None:
        return None if self.sealed_until or self.day in secret_days else self.deal


class RaceKey(models.Model):
    """A caller's own name for a race that they asked for, so that asking again makes no second."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    key = models.CharField(max_length=MAX_KEY_LENGTH)
    race = models.ForeignKey(Race, models.CASCADE, "+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_race_a_key")]

    def __str__(self) -> str:
        return self.race_id


class ProvenDeal(models.Model):
    """A deal that the solver has won, and how it did so with four cells."""

    pk = models.CompositePrimaryKey("deal", "variant")
    deal = models.PositiveBigIntegerField()
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES)
    # Where its search effort ranks. See games.solver.difficulty.
    band = models.PositiveSmallIntegerField()
    # As played under autoplay, with a space between moves.
    line = models.TextField()
    # As few as a handicap can leave, if it has been won with those.
    fewest_cells = models.PositiveSmallIntegerField(default=CELL_COUNT)

    def __str__(self) -> str:
        return f"{self.variant} {self.deal}"


class Daily(models.Model):
    day = models.DateField(_("day"), primary_key=True)
    deal = models.PositiveBigIntegerField(_("deal"))

    class Meta:
        verbose_name = _("daily")
        verbose_name_plural = _("dailies")

    def __str__(self) -> str:
        return self.day.isoformat()


class DailyAttempt(models.Model):
    """The one try that ranks. A player's other games on that deal are practice."""

    daily = models.ForeignKey(Daily, models.PROTECT, "attempts")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "daily_attempts")
    race = models.OneToOneField(Race, models.PROTECT, related_name="daily_attempt")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "daily"], name="one_counted_attempt_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.daily_id} {self.player_id}"


class Chase(models.Model):
    """Whom a ghost race is against: one game of another race, or all of them."""

    race = models.OneToOneField(Race, models.PROTECT, primary_key=True, related_name="chase")
    source = models.ForeignKey(Race, models.PROTECT, "+")
    # Not a foreign key, since a win can be raced before it is archived. Empty for all.
    game_id = models.CharField(max_length=ID_LENGTH, blank=True)

    def __str__(self) -> str:
        return self.race_id


class Challenge(models.Model):
    """A link to a ghost that, unlike the game's own, does not show the deal."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    game = models.OneToOneField(Game, models.PROTECT, related_name="challenge")

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.id])
