"""Keeps games, rooms and live seats in step with players who are renamed or merged."""

from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from games import events
from games.archive import writing
from games.models import Game, Race, RaceKey, Room
from games.race import lobby
from games.race.room import RoomState
from games.rooms.creating import person_of
from games.rooms.queries import current_race
from games.store import race_store
from games.store.player_races import live_races
from server.accounts.models import Player
from server.accounts.signals import player_changed, players_merged


@receiver(player_changed)
def rename_seats(player: Player, **kwargs: Any) -> None:
    _reseat(player.pk, player)


@receiver(players_merged)
def give_games_to_account(guest: Player, account: Player, **kwargs: Any) -> None:
    events.games_merging.send(Game, guest=guest, account=account)
    _merge_keys(guest, account)
    _merge_rooms(guest, account)
    guest.games.update(player=account)
    Race.objects.filter(host=guest).update(host=account)
    Race.objects.filter(typed_by=guest).update(typed_by=account)
    writing.revoke_where_seen_before(account.games.all())
    for player in guest, account:
        events.games_changed.send(Game, player=player)
    _reseat(guest.pk, account)


def _merge_keys(guest: Player, account: Player) -> None:
    """Give the account the guest's keys. One that both have used keeps the account's race."""
    taken = RaceKey.objects.filter(player=account).values("key")
    RaceKey.objects.filter(player=guest, key__in=taken).delete()
    RaceKey.objects.filter(player=guest).update(player=account)


def _merge_rooms(guest: Player, account: Player) -> None:
    races = Race.objects.filter(Q(host=guest) | Q(pk__in=guest.games.values("race")))
    for row in Room.objects.filter(pk__in=races.values("room")).order_by("pk").select_for_update():
        room = msgspec.convert(row.state, RoomState)
        writing.save_room(room.with_player_replaced(guest.pk, account.pk))


def _reseat(player_id: str, player: Player) -> None:
    """Update the player's live races. Redis cannot roll back, so this waits for the commit."""

    def in_live_races() -> None:
        codes = set()
        for race in live_races(player_id):
            # A host need not have a seat in the room's newest race.
            codes |= {race.code, current_race(race, player_id).code}
        for code in codes:
            race_store.change(code, lambda race: lobby.reseat(race, player_id, person_of(player)))

    transaction.on_commit(in_live_races, robust=True)
