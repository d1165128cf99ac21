from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from games.events import (
    game_archived,
    game_judged,
    game_judging,
    game_unsealed,
    games_changed,
    race_archived,
)
from server.accounts.signals import player_changed, player_erased, players_merged


class LeaderboardConfig(AppConfig):
    name = "leaderboard"
    verbose_name = _("Leaderboards")

    def ready(self) -> None:
        from leaderboard import curves, deal_map, friends, recording

        game_archived.connect(recording.on_game_archived)
        game_archived.connect(curves.on_game_archived)
        game_unsealed.connect(recording.on_game_archived)
        game_judging.connect(recording.on_game_judging)
        game_judged.connect(recording.on_game_judged)
        race_archived.connect(recording.on_race_archived)
        games_changed.connect(recording.refresh_player)
        player_changed.connect(recording.on_player_changed)
        players_merged.connect(recording.on_players_merged)
        players_merged.connect(friends.on_players_merged)
        players_merged.connect(deal_map.on_players_merged)
        player_erased.connect(friends.on_player_erased)
        player_erased.connect(deal_map.on_player_erased)
