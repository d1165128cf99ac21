"""Who has raced whom."""

from collections import Counter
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
    met, ahead, behind = Counter[str](), Counter[str](), Counter[str]()
    for code, rival_id, place in meetings.values_list("race", "player", "place"):
        if place and (own_place := own_places.get(code)):
            met[rival_id] += 1
            ahead[rival_id] += own_place < place
            behind[rival_id] += own_place > place
    chosen = sorted(met, key=lambda rival: (rival != viewer_id, -met[rival], rival))[:limit]
    rivals = Player.objects.in_bulk(chosen)
    return [
        Record(rivals[each], ahead[each], behind[each], met[each] - ahead[each] - behind[each])
        for each in chosen
    ]


def opposing_games(player_id: str) -> QuerySet[Game]:
    """Return the games of the player's opponents, apart from bots and those under made-up names.

    Their race, player and place can be read from indexes alone.
    """
    return _opposing(player_id, _games_with_rivals(player_id))


def _games_with_rivals(player_id: str) -> QuerySet[Game]:
    return Game.objects.filter(player=player_id, has_rivals=True)


def _opposing(player_id: str, own: QuerySet[Game]) -> QuerySet[Game]:
    return Game.objects.by_people().filter(race__in=own.values("race")).exclude(player=player_id)
