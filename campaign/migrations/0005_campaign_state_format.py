from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0004_prompt_continues")]

    operations = [
        # The campaigns that exist are in format 1, and are upgraded once migrating is done.
        migrations.AddField(
            model_name="campaign",
            name="state_format",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="state_format",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
