"""All that is stored of one player's play, for them to take away."""

from collections.abc import Iterator, Set
from datetime import date
from typing import Any

from django.db.models import F
from msgspec import to_builtins

from games.archive.formats import read_history
from games.deals.sealed import secret_days_for
from games.models import Game
from games.race.presentation import present_history
from leaderboard.models import DroppedFriend, RatingChange
from server.accounts.models import Player

_PLAIN_FIELDS = (
    *("id", "variant", "autoplay", "cells", "day", "status", "time_ms", "moves", "undos"),
    *("home", "place", "first_sight", "flagged", "assisted", "started_at", "ended_at"),
    *("delay_ms", "handicapped", "timed", "voided", "unlisted"),
)
_GAMES_AT_ONCE = 10


def records_of(player: Player) -> dict[str, Any]:
    """Return the player's daily attempts, ratings and clubs. Their games come from `games_of`."""
    lines = RatingChange.objects.filter(game__player=player).order_by("entry")
    return {
        "dailies": list(player.daily_attempts.order_by("daily").values("daily", "race")),
        "ratings": [
            {"game": line.game_id, "variant": line.variant, "rating": line.skill.rating}
            for line in lines
        ],
        "clubs": list(
            player.memberships.values("club", "is_owner", "joined_on", name=F("club__name"))
        ),
        "removed_from_clubs": list(player.club_removals.values_list("club", flat=True)),
        "league_results": list(
            player.season_rows.order_by("season__first_day").values(
                "rank",
                "points",
                club=F("season__club"),
                period=F("season__period"),
                first_day=F("season__first_day"),
            )
        ),
        "starting_points": list(player.starting_points.values("variant", "deal")),
        "dropped_friends": list(
            DroppedFriend.objects.filter(player=player).values_list("other", flat=True)
        ),
    }


def games_of(player: Player) -> Iterator[list[dict[str, Any]]]:
    """Yield the player's games, oldest first, in batches since all may not fit in memory."""
    secret_days = secret_days_for(player.pk)
    ids = list(player.games.order_by("started_at").values_list("pk", flat=True))
    for start in range(0, len(ids), _GAMES_AT_ONCE):
        games = Game.objects.filter(pk__in=ids[start : start + _GAMES_AT_ONCE])
        yield [_describe(game, secret_days) for game in games.order_by("started_at")]


def _describe(game: Game, secret_days: Set[date]) -> dict[str, Any]:
    history = present_history(read_history(game.history) if game.history else ())
    return {name: getattr(game, name) for name in _PLAIN_FIELDS} | {
        "race": game.race_id,
        "deal": game.deal_unless_on(secret_days),
        "history": to_builtins(history),
    }
