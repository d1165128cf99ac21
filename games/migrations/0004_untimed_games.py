import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_race_nights"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RaceKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="only_winners_have_a_time",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="games_of_a_player_by_day",
        ),
        migrations.AddField(
            model_name="game",
            name="keeps_streak",
            field=models.BooleanField(db_default=True, default=True, verbose_name="keeps a streak"),
        ),
        migrations.AddField(
            model_name="game",
            name="timed",
            field=models.BooleanField(db_default=True, default=True, verbose_name="timed"),
        ),
        migrations.AddField(
            model_name="race",
            name="interrupted",
            field=models.BooleanField(db_default=False, default=False, verbose_name="interrupted"),
        ),
        migrations.AddField(
            model_name="race",
            name="superseded",
            field=models.BooleanField(db_default=False, default=False, verbose_name="superseded"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["player", "day", "variant", "status", "keeps_streak"],
                name="games_of_a_player_by_day",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("first_sight", True)),
                fields=["player", "deal"],
                name="first_sights_of_a_deal",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("difficulty_chosen", False), ("first_sight", True)),
                fields=["player", "variant", "started_at", "id"],
                name="games_that_make_form",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "won"), ("time_ms__isnull", False), ("timed", True)),
                    models.Q(
                        models.Q(("status", "won"), ("timed", True), _negated=True),
                        ("time_ms__isnull", True),
                    ),
                    _connector="OR",
                ),
                name="only_timed_wins_have_a_time",
            ),
        ),
        migrations.AddField(
            model_name="racekey",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="racekey",
            name="race",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.race"
            ),
        ),
        migrations.AddConstraint(
            model_name="racekey",
            constraint=models.UniqueConstraint(fields=("player", "key"), name="one_race_a_key"),
        ),
    ]
