"""Keeps tournaments in step with players who finish games, or are merged, deleted or restored."""

from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from games import events
from games.deals import days
from games.models import Game
from games.race.seats import GameStatus
from games.tournaments.models import Attempt, TournamentEntry
from games.tournaments.recording import lock, refresh_entries
from server.accounts.models import Player
from server.accounts.signals import (
    guest_left_behind,
    merge_considered,
    player_changed,
    player_erased,
)


@receiver(events.game_archived)
def count_game(game: Game, **kwargs: Any) -> None:
    if game.race.seal:
        attempts = Attempt.objects.filter(race=game.race_id)
        refresh_entries(game.player, attempts.values_list("tournament", flat=True))


@receiver(events.games_changed)
def recount_games(player: Player, **kwargs: Any) -> None:
    refresh_entries(player, player.tournament_entries.values_list("tournament", flat=True))


@receiver(player_changed)
def follow_deactivation(player: Player, **kwargs: Any) -> None:
    """A player who is deleted or deactivated leaves the standings, and returns if restored."""
    stale = player.tournament_entries.filter(played__gt=0, score_of_all__isnull=player.is_active)
    refresh_entries(player, stale.values_list("tournament", flat=True))


@receiver(player_erased)
def forget_player(player: Player, **kwargs: Any) -> None:
    player.tournaments_made.update(creator=None)
    player.tournament_entries.filter(played=0).delete()


@receiver(merge_considered)
def days_that_would_lose_a_win(guest: Player, account: Player, **kwargs: Any) -> list[date]:
    """The days of the wins that would no longer count, as the other player tried the deal first."""
    both = Attempt.objects.filter(player__in=[guest, account])
    earlier = both.filter(
        tournament=OuterRef("tournament"),
        position=OuterRef("position"),
        race__created_at__lt=OuterRef("race__created_at"),
    )
    wins = Game.objects.filter(
        pk__in=both.filter(Exists(earlier)).values("game_id"), status=GameStatus.WON, flagged=False
    )
    return [*map(days.day_of, wins.values_list("started_at", flat=True))]


@receiver(events.games_merging)
def merge_entries(guest: Player, account: Player, **kwargs: Any) -> None:
    """Give the account the guest's tournaments. `recount_games` follows."""
    for entry in guest.tournament_entries.order_by("tournament"):
        lock(entry.tournament_id)
        _merge_attempts(entry.tournament_id, guest, account)
        theirs = TournamentEntry.objects.filter(tournament=entry.tournament_id, player=account)
        if not theirs.exists():
            TournamentEntry.objects.filter(pk=entry.pk).update(player=account)
            continue
        if not entry.is_withdrawn:
            theirs.update(is_withdrawn=False)
        entry.delete()
    give_tournaments_made_to_account(guest, account)


@receiver(guest_left_behind)
def give_tournaments_made_to_account(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.tournaments_made.update(creator=account)


def _merge_attempts(tournament_id: str, guest: Player, account: Player) -> None:
    """Of two attempts at a deal the earlier counts, since the later had seen the cards."""
    both = Attempt.objects.filter(tournament=tournament_id, player__in=[guest, account])
    latest_first = both.order_by("-race__created_at", "-pk").values_list("position", "pk")
    both.exclude(pk__in=dict(latest_first).values()).delete()
    both.update(player=account)
