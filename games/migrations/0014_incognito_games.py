from django.conf import settings
from django.db import migrations, models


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
            name="deals_of_a_player",
        ),
        migrations.AddField(
            model_name="game",
            name="incognito",
            field=models.BooleanField(
                db_default=False, default=False, verbose_name="under a made-up name"
            ),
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
                    "voided",
                    "unlisted",
                ],
                name="deals_of_a_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["player", "started_at", "id", "status", "voided", "unlisted"],
                name="outcomes_of_a_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "player",
                    "race",
                    "place",
                    "incognito",
                    "handicapped",
                    "voided",
                    "unlisted",
                ],
                name="races_of_a_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["race", "player", "place", "voided"], name="players_of_a_race"
            ),
        ),
    ]
