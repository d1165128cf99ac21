from django.db import migrations, models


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
    ]
