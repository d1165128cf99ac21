"""Fills the board of win streaks from the games that are stored.

A game that is open is in Redis, and takes effect when its player next ends one.
"""

from datetime import UTC, datetime, timedelta
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Any

from django.db import migrations

# The bits of `Standing.views`.
FAIR, ALL, ACCOUNTS = 1, 2, 16
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

COUNT_ROWS = """
    INSERT INTO leaderboard_band (board, start, views, size)
    SELECT board, score, views, COUNT(*) FROM leaderboard_standing
    WHERE board LIKE 'win-streak/%' GROUP BY board, score, views
"""


def add_rows(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        # It knows nothing yet of the new columns, and would choose a plan that takes hours.
        editor.execute("ANALYZE games_game, accounts_player")
    standing, players = apps.get_model("leaderboard.Standing"), apps.get_model("accounts.Player")
    people = players.objects.filter(is_active=True, bot_pace="")
    accounts = {*people.exclude(username=None).values_list("pk", flat=True)}
    counted = apps.get_model("games.Game").objects.filter(
        player__in=people,
        race__kind__in=["solo", "daily"],
        first_sight=True,
        difficulty_chosen=False,
        handicapped=False,
        sealed_until=None,
    )
    games = counted.order_by("player", "variant", "-started_at", "-id").values_list(
        "id", "player", "variant", "time_ms", "flagged", "assisted", "ended_at", named=True
    )
    rows = []
    for (player, variant), own in groupby(games.iterator(), attrgetter("player", "variant")):
        wins = [*takewhile(lambda game: game.time_ms is not None, own)]
        fair = [win for win in wins if not (win.flagged or win.assisted)]
        runs = {FAIR | ALL: wins} if fair == wins else {FAIR: fair, ALL: wins}
        rows += [
            standing(
                board=f"win-streak/{variant}",
                player_id=player,
                views=views | ACCOUNTS * (player in accounts),
                score=-len(run),
                tiebreak=(run[0].ended_at - EPOCH) // timedelta(milliseconds=1),
                game_id=run[0].id,
            )
            for views, run in runs.items()
            if run
        ]
    standing.objects.bulk_create(rows, batch_size=500)


def remove_rows(apps: Any, editor: Any) -> None:
    for name in "Standing", "Band":
        apps.get_model("leaderboard", name).objects.filter(board__startswith="win-streak/").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0005_playing_alone"),
        ("accounts", "0006_emblems"),
        ("games", "0012_playing_alone"),
    ]

    operations = [
        migrations.RunPython(add_rows, remove_rows),
        migrations.RunSQL([COUNT_ROWS], migrations.RunSQL.noop),
    ]
