import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Band",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "board",
                        "start",
                        "views",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("board", models.CharField(max_length=64)),
                ("start", models.BigIntegerField()),
                ("views", models.PositiveSmallIntegerField()),
                ("size", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="DealTally",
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
                ("games", models.PositiveIntegerField(db_index=True, default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("deal", "variant"), name="one_tally_a_deal")
                ],
            },
        ),
        migrations.CreateModel(
            name="RatedRace",
            fields=[
                ("number", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ledger_entry",
                        to="games.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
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
                ("place", models.PositiveSmallIntegerField()),
                ("mu_before", models.FloatField()),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("experience", models.PositiveIntegerField()),
                ("newcomers_beaten", models.PositiveIntegerField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="leaderboard.ratedrace",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rating_change",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "variant", "entry"), name="one_line_a_race"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=64)),
                ("views", models.PositiveSmallIntegerField()),
                ("score", models.BigIntegerField()),
                ("tiebreak", models.BigIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["board", "score", "tiebreak", "player", "views"],
                        name="board_in_order",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "board", "views"), name="one_row_in_a_view"
                    )
                ],
            },
        ),
    ]
