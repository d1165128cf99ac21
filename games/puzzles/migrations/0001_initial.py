import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0012_playing_alone"),
    ]

    operations = [
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="puzzle",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("moves_before", models.PositiveIntegerField(null=True)),
                ("saving_move", models.CharField(blank=True, max_length=4)),
                ("due_at", models.DateTimeField(null=True)),
                ("is_missed", models.BooleanField(default=False)),
            ],
        ),
    ]
