from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_forms"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamestate",
            name="place",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="gamestate",
            name="scene",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="threat",
            name="about",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="threat",
            name="author",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="threat",
            name="colour",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="threat",
            name="countdown_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="threat",
            name="dead",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="threat",
            name="emblem",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="threat",
            name="page",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="threat",
            name="place",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="threat",
            name="present",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="threat",
            name="pronouns",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="threat",
            name="sessions",
            field=models.JSONField(default=dict),
        ),
    ]
