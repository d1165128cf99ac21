"""Which attempt counts, when two players who become one have both begun the same daily."""

from contextlib import suppress
from datetime import date
from itertools import filterfalse, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from msgspec.structs import replace

from games import events, models
from games.problems import ProblemError
from games.race.calendar import to_datetime
from games.race.kinds import Kind
from games.race.seats import GameStatus
from games.rooms.queries import find_race, game_in
from games.store import race_store
from games.store.player_races import live_races
from server.accounts.models import Player
from server.accounts.signals import merge_considered

# Each game's history is read. Anyone who has begun more than this on one day has seen the deal.
MOST_PRACTICE = 5


class _Clash(NamedTuple):
    counted: models.DailyAttempt
    superseded: models.DailyAttempt


@receiver(events.games_merging)
def merge_attempts(guest: Player, account: Player, **kwargs: Any) -> None:
    """Give the account the guest's attempts. Of two on one day, one becomes practice."""
    superseded = _superseded_codes(_clashes(guest, account))
    models.DailyAttempt.objects.filter(race__in=superseded).delete()
    models.Race.objects.filter(pk__in=superseded).update(kind=Kind.SOLO, superseded=True)
    models.Game.objects.filter(race__in=superseded).update(first_sight=False)
    guest.daily_attempts.update(player=account)

    def in_live_races() -> None:
        for code in superseded:
            race_store.change(code, lambda race: replace(race, kind=Kind.SOLO))

    transaction.on_commit(in_live_races, robust=True)


@receiver(merge_considered)
def days_that_would_lose_a_rank(guest: Player, account: Player, **kwargs: Any) -> list[date]:
    """The days on which either player has a ranked result that a merge would take away."""
    clashes = _clashes(guest, account)
    days = {clash.superseded.daily_id for clash in clashes if _ranks(clash.superseded)}
    # A rank is also lost if the other player had met the deal before, in practice or in a race.
    superseded = _superseded_codes(clashes)
    both = models.Game.objects.filter(player__in=[guest, account]).exclude(race__in=superseded)
    earlier = both.filter(
        deal=OuterRef("deal"), started_at__lt=OuterRef("started_at"), race__superseded=False
    )
    is_seen_before = Q(Exists(earlier))
    for race in live_races(guest.pk) + live_races(account.pk):
        if race.choice.day and race.starts_at and race.code not in superseded:
            is_set_aside = models.Race.objects.filter(pk=race.code, superseded=True)
            began = to_datetime(race.starts_at)
            is_seen_before |= Q(~Exists(is_set_aside), deal=race.deal, started_at__gt=began)
    ranked = both.filter(
        race__daily_attempt__isnull=False, status=GameStatus.WON, first_sight=True, flagged=False
    )
    seen_before = ranked.filter(is_seen_before).values_list("day", flat=True)
    return sorted(days | set(filter(None, seen_before)))


def _superseded_codes(clashes: list[_Clash]) -> list[str]:
    """The attempts that do not count, and any practice after them in which no move was made."""
    codes = []
    for _, attempt in clashes:
        practice = models.Race.objects.filter(
            kind=Kind.SOLO, host=attempt.player_id, day=attempt.daily_id, typed_by=None
        )
        earliest = practice.order_by("created_at").values_list("code", flat=True)[:MOST_PRACTICE]
        codes += [attempt.race_id, *filterfalse(_has_a_move, earliest)]
    return codes


def _clashes(guest: Player, account: Player) -> list[_Clash]:
    """The days with two attempts. If just one has a move it counts, and otherwise the earlier."""
    attempts = models.DailyAttempt.objects.filter(
        player__in=[guest, account], daily__in=guest.daily_attempts.values("daily")
    ).order_by("daily", "race__created_at")
    days = ([*of_day] for _, of_day in groupby(attempts, attrgetter("daily_id")))
    return [
        _Clash(*sorted(pair, key=lambda attempt: not _has_a_move(attempt.race_id)))
        for pair in days
        if len(pair) == 2
    ]


def _has_a_move(code: str) -> bool:
    with suppress(ProblemError):
        race = find_race(code)
        return any(entry.action.move for entry in game_in(race, race.seats[0]).history)
    return False


def _ranks(attempt: models.DailyAttempt) -> bool:
    if game := models.Game.objects.filter(race=attempt.race_id).defer("history").first():
        return game.status == GameStatus.WON and game.first_sight and not game.flagged
    # The archive is a moment behind.
    race = race_store.load(attempt.race_id)
    return race is not None and any(
        race.status_of(seat) is GameStatus.WON and not race.is_flagged(seat) for seat in race.seats
    )
