"""Keeps games, rooms and live seats in step with players who are renamed or merged."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from games import events
from games.archive import writing
from games.archive.reading import person_of
from games.models import Game, Race, RaceKey, Room
from games.race import lobby
from games.race.room import RoomState
from games.race.state import RaceState
from games.rooms.changing import MOST_RACES_UPDATED
from games.rooms.queries import newest_codes
from games.store import race_store
from games.store.player_races import live_races
from server.accounts.models import Player
from server.accounts.signals import player_changed, players_merged


@receiver(player_changed)
def rename_seats(player: Player, **kwargs: Any) -> None:
    rooms = []
    if _has_lost_their_name(player):
        rooms = _change_rooms(player, lambda room: room.without_given_name(player.pk))
    _reseat(player.pk, player, rooms)


@receiver(players_merged)
def give_games_to_account(guest: Player, account: Player, **kwargs: Any) -> None:
    events.games_merging.send(Game, guest=guest, account=account)
    _merge_keys(guest, account)
    rooms = _change_rooms(guest, lambda room: room.with_player_replaced(guest.pk, account.pk))
    guest.games.update(player=account)
    Race.objects.filter(host=guest).update(host=account)
    Race.objects.filter(typed_by=guest).update(typed_by=account)
    writing.revoke_where_seen_before(account.games.all())
    for player in guest, account:
        events.games_changed.send(Game, player=player)
    _reseat(guest.pk, account, rooms)


def _merge_keys(guest: Player, account: Player) -> None:
    """Give the account the guest's keys. One that both have used keeps the account's race."""
    taken = RaceKey.objects.filter(player=account).values("key")
    RaceKey.objects.filter(player=guest, key__in=taken).delete()
    RaceKey.objects.filter(player=guest).update(player=account)


def _has_lost_their_name(player: Player) -> bool:
    """Whether the player's name is erased or hidden. A name that a host gave them goes with it."""
    return player.is_erased or bool(player.hidden_name)


def _change_rooms(player: Player, change: Callable[[RoomState], RoomState]) -> list[str]:
    """Change the stored rooms that the player has hosted or raced in, and return their codes."""
    with transaction.atomic():
        races = Race.objects.filter(Q(host=player) | Q(pk__in=player.games.values("race")))
        rows = Room.objects.filter(pk__in=races.values("room")).order_by("pk").select_for_update()
        for row in rows:
            writing.save_room(change(msgspec.convert(row.state, RoomState)))
    return [row.pk for row in rows]


def _reseat(player_id: str, player: Player, rooms: Iterable[str] = ()) -> None:
    """Update the player's live races. Redis cannot roll back, so this waits for the commit."""

    def follow(race: RaceState) -> RaceState:
        race = lobby.reseat(race, player_id, person_of(player))
        if _has_lost_their_name(player):
            race = lobby.forget_given_name(race, player.pk)
        return race if player.is_active else lobby.vacate_if_seatless_host(race, player.pk)

    def in_live_races() -> None:
        races = live_races(player_id)
        codes = {race.code for race in races}
        # A room's newest races have a copy of it, also where the player has no seat.
        for room in {*rooms, *(race.room_code for race in races if race.room_code)}:
            codes.update(newest_codes(room)[:MOST_RACES_UPDATED])
        for code in codes:
            race_store.change(code, follow)

    transaction.on_commit(in_live_races, robust=True)
