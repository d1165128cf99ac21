from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import JSONObject, NullIf

COLUMNS = (
    *("variant", "autoplay", "countdown_s", "time_limit_s", "open_boards", "rated"),
    *("rounds", "first_to"),
)


def gather_options(apps: Any, schema_editor: Any) -> None:
    """Copy each race's options into one field."""
    races = apps.get_model("games", "Race").objects.using(schema_editor.connection.alias)
    columns = {name: name for name in COLUMNS}
    races.update(options=JSONObject(**columns, difficulty=NullIf("difficulty", Value(""))))


class Migration(migrations.Migration):
    # PostgreSQL cannot alter a table in the transaction that updates its rows, so this stands alone.
    dependencies = [("games", "0007_rooms")]

    operations = [migrations.RunPython(gather_options, migrations.RunPython.noop)]
