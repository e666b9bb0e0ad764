from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_roll_by_hand"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="colour",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="character",
            name="elsewhere",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="emblem",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="character",
            name="pronouns",
            field=models.TextField(blank=True),
        ),
    ]
