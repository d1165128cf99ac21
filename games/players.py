"""Keeping games and live seats in step with their players."""

from typing import Any

from django.db import transaction

from games.archive.first_sight import revoke_where_seen_before
from games.live import store
from games.models import DailyAttempt, Game, Race
from games.signals import games_changed
from server.accounts.models import Player


def hear_player_changed(player: Player, **kwargs: Any) -> None:
    _reseat(player.pk, player)


def hear_players_merged(guest: Player, account: Player, **kwargs: Any) -> None:
    _merge_daily_attempts(guest, account)
    guest.games.update(player=account)
    Race.objects.filter(host=guest).update(host=account)
    Race.objects.filter(typed_by=guest).update(typed_by=account)
    revoke_where_seen_before(account.games.all())
    for player in guest, account:
        games_changed.send(Game, player=player)
    _reseat(guest.pk, account)


def _merge_daily_attempts(guest: Player, account: Player) -> None:
    """Of two on one day the earlier counts, and the later becomes practice."""
    attempts = DailyAttempt.objects.filter(player__in=[guest, account])
    counted_days, later = set(), []
    for pk, day in attempts.order_by("race__created_at").values_list("pk", "daily"):
        if day in counted_days:
            later.append(pk)
        counted_days.add(day)
    attempts.filter(pk__in=later).delete()
    attempts.update(player=account)


def _reseat(player_id: str, player: Player) -> None:
    """Redis cannot roll back, so it is told only once the change stands."""

    def in_live_races() -> None:
        for code in store.codes_of_player(player_id):
            store.change(
                code, lambda race: race.reseat(player_id, player.pk, player.name, player.is_account)
            )

    transaction.on_commit(in_live_races, robust=True)
