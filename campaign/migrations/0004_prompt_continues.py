from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_shared_text"),
    ]

    operations = [
        migrations.AddField(
            model_name="prompt",
            name="continues",
            field=models.BooleanField(default=False),
        ),
    ]
