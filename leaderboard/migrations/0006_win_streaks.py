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
    standing, players = apps.get_model("leaderboard.Standing"), apps.get_model("accounts.Player")
    people = dict(players.objects.filter(is_active=True, bot_pace="").values_list("pk", "username"))
    accounts = {pk for pk, username in people.items() if username is not None}
    unseen = apps.get_model("games.Game").objects.filter(first_sight=True, difficulty_chosen=False)
    listed = unseen.order_by("player", "variant", "-started_at", "-id").values_list(
        *("id", "player", "variant", "time_ms", "flagged", "assisted", "ended_at"),
        *("race__kind", "handicapped", "sealed_until"),
        named=True,
    )
    # Given these conditions too, both databases choose a plan that takes hours on a large site.
    games = (
        game
        for game in listed.iterator()
        if game.player in people and game.race__kind in ("solo", "daily")
        if not (game.handicapped or game.sealed_until)
    )
    rows = []
    for (player, variant), own in groupby(games, attrgetter("player", "variant")):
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
