from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_playing_alone"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="games_of_a_player_by_day",
        ),
        migrations.AddField(
            model_name="game",
            name="unlisted",
            field=models.BooleanField(db_default=False, default=False, verbose_name="unlisted"),
        ),
        migrations.AddField(
            model_name="game",
            name="voided",
            field=models.BooleanField(db_default=False, default=False, verbose_name="voided"),
        ),
        migrations.AddField(
            model_name="race",
            name="unlisted",
            field=models.BooleanField(db_default=False, default=False, verbose_name="unlisted"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["player", "day", "variant", "status", "keeps_streak", "voided"],
                name="games_of_a_player_by_day",
            ),
        ),
    ]
