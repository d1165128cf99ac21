from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_bots(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("accounts", "Player").objects.exclude(bot_pace="").update(is_bot=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_private_site"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_bot",
            field=models.BooleanField(
                db_default=False, default=False, editable=False, verbose_name="bot"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="is_moderator",
            field=models.BooleanField(db_default=False, default=False, verbose_name="moderator"),
        ),
        migrations.AddField(
            model_name="player",
            name="is_unlisted",
            field=models.BooleanField(db_default=False, default=False, verbose_name="unlisted"),
        ),
        migrations.AlterField(
            model_name="player",
            name="bot_pace",
            field=models.CharField(
                blank=True, db_default="", default="", editable=False, max_length=8
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(condition=models.Q(("is_bot", True)), fields=["id"], name="bots"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_unlisted", True)), fields=["id"], name="unlisted"
            ),
        ),
        migrations.RunPython(mark_bots, migrations.RunPython.noop),
    ]
