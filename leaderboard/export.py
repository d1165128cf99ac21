"""All that is stored of one player's play, for them to take away."""

from datetime import date
from typing import Any

from games.archive.formats import read_history
from games.live.presentation import present_history
from games.models import Game
from leaderboard import profiles
from leaderboard.models import RatingChange
from server.accounts.models import Player

_PLAIN_FIELDS = (
    *("id", "variant", "autoplay", "cells", "day", "status", "time_ms", "moves", "undos"),
    *("home", "place", "first_sight", "flagged", "assisted", "started_at", "ended_at"),
    *("delay_ms", "handicapped"),
)


def records_of(player: Player) -> dict[str, Any]:
    secret_day = profiles.secret_day_for(player.pk)
    games = player.games.order_by("started_at")
    lines = RatingChange.objects.filter(game__player=player).order_by("entry")
    return {
        "games": [_describe(game, secret_day) for game in games.iterator()],
        "dailies": list(player.daily_attempts.order_by("daily").values("daily", "race")),
        "ratings": [
            {"game": line.game_id, "variant": line.variant, "rating": line.skill.rating}
            for line in lines
        ],
    }


def _describe(game: Game, secret_day: date | None) -> dict[str, Any]:
    return {name: getattr(game, name) for name in _PLAIN_FIELDS} | {
        "race": game.race_id,
        "deal": game.deal_unless_on(secret_day),
        "history": present_history(read_history(game.history) if game.history else ()),
    }
