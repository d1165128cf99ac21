from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _

from server.accounts.signals import merge_considered, player_changed, players_merged


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games.rooms import players
        from games.sockets import revoking

        player_changed.connect(players.on_player_changed)
        merge_considered.connect(players.on_merge_considered)
        players_merged.connect(players.on_players_merged)
        post_delete.connect(revoking.on_token_deleted, "accounts.Token")
        post_delete.connect(revoking.on_session_deleted, "sessions.Session")
        post_save.connect(revoking.on_player_saved, "accounts.Player")
