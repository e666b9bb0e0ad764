from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0014_webhook"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="greeted_on",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
