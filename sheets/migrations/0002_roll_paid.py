from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="roll",
            name="paid",
            field=models.JSONField(default=list),
        ),
    ]
