from typing import Any

from django.conf import settings
from django.db import migrations, models


def mark_games_with_rivals(apps: Any, editor: Any) -> None:
    races = apps.get_model("games.Race").objects.filter(kind="friends")
    incognito = races.filter(options__generated_names=True)
    games = apps.get_model("games.Game").objects.filter(race__in=races).exclude(race__in=incognito)
    games.update(has_rivals=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_unlisted_and_voided"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="races_of_a_player",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="players_of_a_race",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="outcomes_of_a_player",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="fair_wins_by_speed",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="fair_wins_by_moves",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="fair_wins_by_time",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="deals_of_a_player",
        ),
        migrations.AddField(
            model_name="game",
            name="has_rivals",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.RunPython(mark_games_with_rivals, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "player",
                    "deal",
                    "variant",
                    "status",
                    "day",
                    "sealed_until",
                    "handicapped",
                    "place",
                    "voided",
                    "unlisted",
                ],
                name="deals_of_a_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "player",
                    "started_at",
                    "id",
                    "status",
                    "voided",
                    "unlisted",
                    "sealed_until",
                    "race",
                ],
                name="outcomes_of_a_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("handicapped", True), ("place", None)),
                fields=["player", "race"],
                name="unplaced_handicapped_games",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("has_rivals", True)),
                fields=["player", "race", "place", "handicapped", "voided", "unlisted"],
                name="races_of_a_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["race", "player", "place", "voided"], name="players_of_a_race"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("sealed_until__isnull", True),
                    ("assisted", False),
                    ("flagged", False),
                    ("handicapped", False),
                    ("time_ms__isnull", False),
                    ("variant", "freecell"),
                ),
                fields=["player", "time_ms", "started_at", "first_sight", "unlisted"],
                name="fair_wins_by_speed",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("sealed_until__isnull", True),
                    ("assisted", False),
                    ("flagged", False),
                    ("handicapped", False),
                    ("time_ms__isnull", False),
                    ("variant", "freecell"),
                ),
                fields=["player", "moves", "time_ms", "started_at", "autoplay", "unlisted"],
                name="fair_wins_by_moves",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("sealed_until__isnull", True),
                    ("assisted", False),
                    ("flagged", False),
                    ("handicapped", False),
                    ("time_ms__isnull", False),
                    ("variant", "freecell"),
                ),
                fields=["player", "started_at", "id", "unlisted", "variant"],
                name="fair_wins_by_time",
            ),
        ),
    ]
