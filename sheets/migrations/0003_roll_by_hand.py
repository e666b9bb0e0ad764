from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_roll_paid"),
    ]

    operations = [
        migrations.AddField(
            model_name="roll",
            name="by_hand",
            field=models.BooleanField(default=False),
        ),
    ]
