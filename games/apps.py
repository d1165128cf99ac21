from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

# The modules that subscribe to events. Importing one connects its receivers.
SUBSCRIBERS = (
    "games.rooms.changing",
    "games.rooms.players",
    "games.bots.playing",
    "games.clubs.players",
    "games.clubs.table",
    "games.daily.merging",
    "games.inbox.subscribers",
    "games.moderation.reports",
    "games.puzzles.offering",
    "games.series",
    "games.sockets.revoking",
    "games.tournaments.players",
)


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        for module in SUBSCRIBERS:
            import_module(module)
