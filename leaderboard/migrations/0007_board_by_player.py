from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_rivals"),
        ("leaderboard", "0006_win_streaks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["board", "player", "views", "score", "tiebreak"], name="board_by_player"
            ),
        ),
    ]
