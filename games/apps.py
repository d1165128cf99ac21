from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from server.accounts.signals import player_changed, players_merged


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games import players

        player_changed.connect(players.hear_player_changed)
        players_merged.connect(players.hear_players_merged)
