from django.db import migrations

COLUMNS = ("countdown_s", "time_limit_s", "open_boards", "difficulty", "rounds", "first_to")


class Migration(migrations.Migration):
    dependencies = [("games", "0008_gather_options")]

    operations = [migrations.RemoveField(model_name="race", name=name) for name in COLUMNS]
