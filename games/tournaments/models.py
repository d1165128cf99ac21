"""A tournament, its entrants and their attempts. The games themselves are ordinary races."""

from datetime import datetime, timedelta
from enum import StrEnum

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.clubs.models import Club
from games.freecell.rules import Variant
from games.models import VARIANT_NAMES, Race
from games.race.calendar import to_milliseconds
from games.race.kinds import Kind
from games.race.state import DealChoice, Seal
from server.accounts.ids import ID_LENGTH, new_id
from server.accounts.likeness import MAX_NAME_LENGTH

MAX_DEALS = 20
MAX_UNFINISHED = 5
SHORTEST = timedelta(seconds=10)
LONGEST = timedelta(days=31)
FURTHEST_START = timedelta(days=366)
ONE_WEEK = timedelta(weeks=1)
DEFAULT_TIME_LIMIT_S = Kind.TOURNAMENT.policy.time_limit_s


class TournamentStatus(StrEnum):
    UPCOMING = "upcoming"
    OPEN = "open"
    FINISHED = "finished"


class Stage(models.IntegerChoices):
    """The latest thing that the worker has announced. It follows the clock by a moment."""

    NEW = 0
    OPENED = 1
    CLOSING = 2
    SETTLED = 3


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    club = models.ForeignKey(Club, models.CASCADE, "tournaments", null=True)
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, "tournaments_made", null=True
    )
    # The Monday of the site's own tournament. Null for all others.
    week = models.DateField(null=True, unique=True)
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES, default=Variant.FREECELL.value)
    # The deals' numbers, in order. They leave this row only through `choice_of`, under their seal.
    secret_deals: "models.JSONField[list[int]]" = models.JSONField(default=list)
    time_limit_s = models.PositiveIntegerField(default=DEFAULT_TIME_LIMIT_S)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # Whether another follows when this one is settled. That one then takes the mark over.
    repeats_weekly = models.BooleanField(default=False)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.NEW)
    # How many players are in its standings. Set once it is settled.
    field_size = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["starts_at"],
                condition=models.Q(stage__lt=Stage.SETTLED.value),
                name="unsettled_tournaments",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def title(self) -> str:
        """The name in the reader's language, if it is the site that chose it."""
        if self.week is None:
            return self.name
        return gettext("Weekly tournament, week %(week)s") % {"week": self.week.isocalendar().week}

    @property
    def deal_count(self) -> int:
        return len(self.secret_deals)

    @property
    def is_settled(self) -> bool:
        return self.stage == Stage.SETTLED

    def status_at(self, now: datetime) -> TournamentStatus:
        if now >= self.ends_at or self.is_settled:
            return TournamentStatus.FINISHED
        return TournamentStatus.UPCOMING if now < self.starts_at else TournamentStatus.OPEN

    def choice_of(self, position: int) -> DealChoice:
        """The deal at this position, from 1. It has no par, which would help to identify it."""
        seal = Seal(f"{self.id}/{position}", to_milliseconds(self.ends_at))
        return DealChoice(self.secret_deals[position - 1], seal=seal)


def read_seal(seal: Seal) -> tuple[str, int]:
    """The tournament's id and the deal's position, which `choice_of` wrote into the seal."""
    tournament_id, _, position = seal.id.partition("/")
    return tournament_id, int(position)


class TournamentEntry(models.Model):
    """One entrant. Its figures are worked out afresh from their games, in recording.py."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "entries", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "tournament_entries")
    # How many of their attempts have ended.
    played = models.PositiveSmallIntegerField(default=0)
    # As scoring.py packs them, without and with flagged wins. Null while no game counts.
    score = models.BigIntegerField(null=True)
    score_of_all = models.BigIntegerField(null=True)
    # They were no longer in the tournament's club when it was settled.
    is_withdrawn = models.BooleanField(default=False)
    # Their place, if it is on the podium of a settled tournament.
    trophy = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry")]
        indexes = [
            models.Index(fields=["tournament", "score", "id"], name="entries_in_order"),
            models.Index(fields=["tournament", "score_of_all", "id"], name="all_entries_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.tournament_id} {self.player_id}"


class Attempt(models.Model):
    """A player's one try at one of a tournament's deals."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "attempts", db_index=False)
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "tournament_attempts")
    race = models.OneToOneField(Race, models.PROTECT, related_name="tournament_attempt")
    # Not a foreign key, since the game has a row only once it has ended.
    game_id = models.CharField(max_length=ID_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "position", "player"], name="one_attempt_at_a_deal"
            )
        ]

    def __str__(self) -> str:
        return self.race_id
