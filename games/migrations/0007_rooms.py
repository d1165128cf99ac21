import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_profile_indexes")]

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                ("code", models.CharField(max_length=6, primary_key=True, serialize=False)),
                ("state", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="room",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="races",
                to="games.room",
                verbose_name="room",
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="number_in_room",
            field=models.PositiveIntegerField(null=True, verbose_name="number in the room"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(
                fields=("room", "number_in_room"), name="races_of_a_room"
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="options",
            field=models.JSONField(default=dict, verbose_name="options"),
        ),
    ]
