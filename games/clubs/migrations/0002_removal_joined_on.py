from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="removal",
            name="joined_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="removal",
            name="removed_at",
            field=models.DateTimeField(default=timezone.now),
        ),
    ]
