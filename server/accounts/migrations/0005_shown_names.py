from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_look_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name_case_key",
            field=models.CharField(
                blank=True, db_default="", db_index=True, default="", editable=False, max_length=64
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="name_look_key",
            field=models.CharField(
                blank=True, db_default="", db_index=True, default="", editable=False, max_length=64
            ),
        ),
    ]
