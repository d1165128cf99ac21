from typing import Any

from django.db import migrations

OPTIONS = (
    *("variant", "autoplay", "countdown_s", "time_limit_s", "open_boards", "rated"),
    *("difficulty", "rounds", "first_to"),
)


def gather_options(apps: Any, schema_editor: Any) -> None:
    """Copy each race's options into one field. Few sets of them differ, so go by set."""
    races = apps.get_model("games", "Race").objects.using(schema_editor.connection.alias)
    for options in list(races.values(*OPTIONS).distinct()):
        stored = options | {"difficulty": options["difficulty"] or None}
        races.filter(**options).update(options=stored)


class Migration(migrations.Migration):
    # PostgreSQL cannot alter a table in the transaction that updates its rows, so this stands alone.
    dependencies = [("games", "0007_rooms")]

    operations = [migrations.RunPython(gather_options, migrations.RunPython.noop)]
