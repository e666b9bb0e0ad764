import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_campaign_state_format"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="about",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="event",
            field=models.CharField(default="edited", max_length=30),
        ),
    ]
