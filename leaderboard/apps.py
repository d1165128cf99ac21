from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from games.signals import game_archived


class LeaderboardConfig(AppConfig):
    name = "leaderboard"
    verbose_name = _("Leaderboards")

    def ready(self) -> None:
        from leaderboard.recording import hear_game_archived

        game_archived.connect(hear_game_archived)
