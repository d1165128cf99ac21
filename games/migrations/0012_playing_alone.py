from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_sealed_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="games_of_a_player_on_a_deal",
        ),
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
                ],
                name="deals_of_a_player",
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("finished_at", None), ("typed_by", None)),
                fields=["host", "created_at"],
                name="open_races_on_drawn_deals",
            ),
        ),
    ]
