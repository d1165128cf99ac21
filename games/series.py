"""Finds a series' rounds, and opens the next when one has ended. Each raises ProblemError.

A series is a chain of races, each of which carries the standings that it began with.
"""

from contextlib import suppress
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from games import events, models
from games.problems import ProblemError
from games.race.series import goes_on
from games.race.state import RaceState, RaceStatus
from games.race.visibility import may_follow
from games.rooms.queries import find_race, has_been_in_room
from games.rooms.rematches import open_next


def latest_round(race: RaceState, viewer_id: str | None) -> RaceState:
    """The round that is being played or awaited, or else the last.

    A break that has expired is passed over, and so is a round whose code the viewer may not learn.
    """
    if not race.is_series:
        return race
    later = rounds_of(race).filter(round_number__gt=race.round.number).reverse()
    for code in later.values_list("code", flat=True):
        with suppress(ProblemError):
            found = find_race(code)
            is_public = found.room_code is None
            if is_public or may_follow(race, viewer_id) or has_been_in_room(found, viewer_id):
                return found
    return race


def finished_rounds(latest: RaceState) -> list[tuple[int, str]]:
    """The number and code of each round that has finished, up to and including `latest`."""
    earlier = rounds_of(latest).filter(
        finished_at__isnull=False, round_number__lt=latest.round.number
    )
    rounds = list(earlier.values_list("round_number", "code"))
    # The latest may have finished too recently for the archive to know.
    if latest.status is RaceStatus.FINISHED:
        rounds.append((latest.round.number, latest.code))
    return rounds


def voided_rounds(race: RaceState) -> list[tuple[str, int]]:
    """The player and the round's number of each win in the series that has been voided."""
    voided = models.Game.objects.filter(race__in=rounds_of(race).values("pk"), voided=True)
    return [*voided.values_list("player", "race__round_number")]


def rounds_of(race: RaceState) -> QuerySet[models.Race]:
    in_series = Q(pk=race.series_code) | Q(first_round=race.series_code)
    return models.Race.objects.filter(in_series).order_by("round_number", "created_at")


@receiver(events.race_ended)
def open_break(race: RaceState, **kwargs: Any) -> None:
    """Open the break that follows a round. This is harmless to repeat."""
    # The race is read afresh, since an ending may be late, and lacks whoever has joined since.
    if goes_on(race) and (latest := find_race(race.code)).next is None:
        open_next(latest)
