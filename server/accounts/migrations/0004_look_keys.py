from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from server.accounts.likeness import look_key


def derive_look_keys(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Of accounts that now look alike, one holds the key for all, and each keeps its name.

    That is the one which has it already, or else the oldest. Signing in does not use this key.
    """
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    accounts = players.exclude(username=None).order_by("created_at", "pk")
    changed = {
        pk: key
        for pk, username, stored in accounts.values_list("pk", "username", "look_key").iterator()
        if (key := look_key(username)) != stored
    }
    # All are cleared first, since one's new key may be another's old one.
    for pk in changed:
        players.filter(pk=pk).update(look_key=None)
    for pk, key in changed.items():
        if not players.filter(look_key=key).exists():
            players.filter(pk=pk).update(look_key=key)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_bots"),
    ]

    operations = [
        migrations.RunPython(derive_look_keys, migrations.RunPython.noop),
    ]
