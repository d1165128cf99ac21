from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def mark_handicapped(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The board of streaks has never counted these games."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(handicapped=True).update(keeps_streak=False)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_untimed_games"),
    ]

    operations = [
        migrations.RunPython(mark_handicapped, migrations.RunPython.noop),
    ]
