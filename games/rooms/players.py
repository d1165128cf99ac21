"""Keeping games and live seats in step with their players."""

from datetime import date
from typing import Any

from django.db import transaction

from games.archive.writing import revoke_where_seen_before
from games.daily.merging import days_that_would_lose_a_rank, merge_attempts
from games.events import games_changed
from games.models import Game, Race, RaceKey
from games.store import race_store
from games.store.player_races import live_races
from server.accounts.models import Player


def on_player_changed(player: Player, **kwargs: Any) -> None:
    _reseat(player.pk, player)


def on_merge_considered(guest: Player, account: Player, **kwargs: Any) -> list[date]:
    return days_that_would_lose_a_rank(guest, account)


def on_players_merged(guest: Player, account: Player, **kwargs: Any) -> None:
    merge_attempts(guest, account)
    _merge_keys(guest, account)
    guest.games.update(player=account)
    Race.objects.filter(host=guest).update(host=account)
    Race.objects.filter(typed_by=guest).update(typed_by=account)
    revoke_where_seen_before(account.games.all())
    for player in guest, account:
        games_changed.send(Game, player=player)
    _reseat(guest.pk, account)


def _merge_keys(guest: Player, account: Player) -> None:
    """Where both have used one key, it goes on naming the account's race."""
    taken = RaceKey.objects.filter(player=account).values("key")
    RaceKey.objects.filter(player=guest, key__in=taken).delete()
    RaceKey.objects.filter(player=guest).update(player=account)


def _reseat(player_id: str, player: Player) -> None:
    """Redis cannot roll back, so it is told only once the change stands."""

    def in_live_races() -> None:
        for race in live_races(player_id):
            race_store.change(
                race.code,
                lambda live: live.reseat(player_id, player.pk, player.name, player.is_account),
            )

    transaction.on_commit(in_live_races, robust=True)
