"""A site on which one player has won every deal of a map."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.core.management import call_command

from bench.boards.loading import load
from bench.boards.population import DAYS, HEAVY_PLAYER, TODAY, Plan, Population, Tables
from games.race.kinds import Kind
from games.race.seats import GameStatus
from leaderboard.deal_map import MOST_DEALS
from leaderboard.rebuilding import rebuild


class KeenPopulation(Population):
    def batches(self) -> Iterator[Tables]:
        yield from super().batches()
        plans = [Plan(Kind.SOLO, [0], deal, typed=True) for deal in range(1, MOST_DEALS + 1)]
        yield self._play(DAYS[0], plans)

    def _game(self, plan: Plan, player: int, start: datetime) -> dict[str, Any]:
        game = super()._game(plan, player, start)
        won = {"status": GameStatus.WON.value, "time_ms": game["time_ms"] or 240_000, "home": 52}
        return game | won if plan.typed and not player else game


def fill(players: int) -> dict[str, str]:
    """Make the site, and return the addresses to time by name. The first is the yardstick."""
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    load(KeenPopulation(players))
    rebuild()
    return {
        "The daily's board": f"/leaderboards/daily/{TODAY}",
        "The map": "/deals",
        "The map in the API": f"/api/v1/players/{HEAVY_PLAYER}/deals/freecell",
    }
