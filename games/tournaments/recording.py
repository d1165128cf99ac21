"""Keeping entries and trophies in step with the games.

An entry is worked out afresh, never adjusted, so the order of arrival cannot matter. A player's
row is locked before a tournament's.
"""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from games.models import Game
from games.tournaments.models import Tournament
from games.tournaments.scoring import AttemptResult, packed_score
from games.tournaments.standings import EntryRow, Standings
from server.accounts.models import Player


def lock(tournament_id: str) -> Tournament | None:
    """Hold the tournament's row until the transaction ends, and return it as it is now."""
    return Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()


def refresh_entries(player: Player, tournament_ids: Iterable[str]) -> None:
    """Work out the player's entries in these tournaments. The caller has locked the player."""
    for tournament in filter(None, map(lock, sorted(tournament_ids))):
        attempts = tournament.attempts.filter(player=player)
        games = Game.objects.filter(pk__in=attempts.values("game_id"))
        results = [*map(AttemptResult._make, games.values_list(*AttemptResult._fields))]
        counted = [result for result in results if player.is_active and not result.voided]
        tournament.entries.filter(player=player).update(
            played=len(results),
            score=packed_score([result for result in counted if not result.flagged]),
            score_of_all=packed_score(counted),
        )
        if tournament.is_settled:
            award_trophies(tournament)


def award_trophies(tournament: Tournament) -> list[EntryRow]:
    """Give the trophies to the podium as it stands, and return that. The caller holds the lock."""
    standings = Standings(tournament)
    podium = standings.podium()
    tournament.entries.filter(trophy__isnull=False).update(trophy=None)
    for rank, rows in groupby(podium, attrgetter("rank")):
        tournament.entries.filter(player__in=[row.player for row in rows]).update(trophy=rank)
    tournament.field_size = standings.count()
    tournament.save(update_fields=["field_size"])
    return podium
