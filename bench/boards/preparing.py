"""Making a site ready to be measured. What an earlier run has left is used again."""

from io import StringIO
from time import perf_counter

from django.core.management import call_command
from django.db import connection

from bench.boards.loading import load
from bench.boards.population import Population
from games.models import Game
from leaderboard.models import Standing


def prepare(players: int) -> dict[str, float]:
    """Generate the site and its boards if they are missing, and return each step's seconds."""
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    seconds = {}
    if not Game.objects.exists():
        began = perf_counter()
        load(Population(players))
        vacuum()
        seconds["generating"] = perf_counter() - began
    if not Standing.objects.exists():
        began = perf_counter()
        call_command("rebuild_leaderboards", stdout=StringIO())
        seconds["rebuild_leaderboards"] = perf_counter() - began
        vacuum()
    return seconds


def vacuum() -> None:
    """Vacuum PostgreSQL, as it would soon do by itself. Nothing does the like for SQLite."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    connection.close()
