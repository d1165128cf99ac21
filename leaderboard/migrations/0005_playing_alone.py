import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_playing_alone"),
        ("leaderboard", "0004_dailies_by_moves"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Thinking",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="thinking",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("total_ms", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="StartingPoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "variant",
                    models.CharField(
                        choices=[
                            ("freecell", "FreeCell"),
                            ("bakers", "Baker’s Game"),
                            ("relaxed", "Relaxed FreeCell"),
                        ],
                        max_length=16,
                    ),
                ),
                ("deal", models.PositiveBigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="starting_points",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "variant"), name="one_start")
                ],
            },
        ),
    ]
