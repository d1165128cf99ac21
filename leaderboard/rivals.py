"""Who has raced whom."""

from collections import defaultdict
from heapq import nsmallest
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Game
from server.accounts.models import Player


class Record(NamedTuple):
    rival: Player
    wins: int
    losses: int
    ties: int


def head_to_head(player_id: str, limit: int, viewer_id: str | None = None) -> list[Record]:
    """Return the player's record against the viewer and those whom they have met most often."""
    # Handicapped games do not count, or a host could win by making a rival start ten minutes late.
    own = _games_with_rivals(player_id).filter(handicapped=False, voided=False)
    if viewer_id != player_id:
        own = own.filter(unlisted=False)
    meetings = _opposing(player_id, own).filter(voided=False)
    if viewer_id != player_id:
        meetings = meetings.exclude(player__in=Player.objects.unlisted().exclude(pk=viewer_id))
    own_places = dict(own.values_list("race", "place"))
    leads: dict[str, list[int]] = defaultdict(list)
    for code, rival_id, place in meetings.values_list("race", "player", "place"):
        if place and (own_place := own_places.get(code)):
            leads[rival_id].append(place - own_place)
    chosen = nsmallest(limit, leads, lambda rival: (rival != viewer_id, -len(leads[rival]), rival))
    rivals = Player.objects.in_bulk(chosen)
    return [_record(rivals[each], leads[each]) for each in chosen]


def opposing_games(player_id: str) -> QuerySet[Game]:
    """Return the games of the player's opponents, apart from bots and those under made-up names.

    Their race, player and place can be read from indexes alone.
    """
    return _opposing(player_id, _games_with_rivals(player_id))


def _record(rival: Player, leads: list[int]) -> Record:
    """Sum up by how many places the player led this rival in each of their races."""
    wins, ties = sum(lead > 0 for lead in leads), leads.count(0)
    return Record(rival, wins, len(leads) - wins - ties, ties)


def _games_with_rivals(player_id: str) -> QuerySet[Game]:
    return Game.objects.filter(player=player_id, has_rivals=True)


def _opposing(player_id: str, own: QuerySet[Game]) -> QuerySet[Game]:
    return Game.objects.by_people().filter(race__in=own.values("race")).exclude(player=player_id)
