"""Finding a series' rounds. Each raises ProblemError."""

from contextlib import suppress

from django.db.models import Q, QuerySet

from games import models
from games.problems import ProblemError
from games.race.state import RaceState
from games.rooms.queries import find_race


def latest_round(race: RaceState) -> RaceState:
    """The one being played or awaited, or else the last. A break that expired is passed over."""
    if not race.is_series:
        return race
    later = rounds_of(race).filter(round_number__gt=race.round.number).reverse()
    for code in later.values_list("code", flat=True):
        with suppress(ProblemError):
            return find_race(code)
    return race


def played_rounds(race: RaceState) -> QuerySet[models.Race]:
    return rounds_of(race).filter(finished_at__isnull=False)


def rounds_of(race: RaceState) -> QuerySet[models.Race]:
    in_series = Q(pk=race.series_code) | Q(first_round=race.series_code)
    return models.Race.objects.filter(in_series).order_by("round_number", "created_at")
