from django.db import migrations, models

INTO_FIELDS = """
    UPDATE campaign_threat SET fields = jsonb_strip_nulls(jsonb_build_object(
        'impulse', nullif(impulse, ''), 'scarcity', nullif(scarcity, ''),
        'dark_future', nullif(dark_future, ''), 'stakes', nullif(stakes, ''),
        'cast', nullif("cast", '')
    ))
"""
OUT_OF_FIELDS = """
    UPDATE campaign_threat SET
        impulse = coalesce(fields ->> 'impulse', ''), scarcity = coalesce(fields ->> 'scarcity', ''),
        dark_future = coalesce(fields ->> 'dark_future', ''),
        stakes = coalesce(fields ->> 'stakes', ''), "cast" = coalesce(fields ->> 'cast', '')
"""


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_entry_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamestate",
            name="flags",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="gamestate",
            name="name",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="gamestate",
            name="tracks",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="threat",
            name="fields",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="threat",
            name="labels",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="threat",
            name="length",
            field=models.PositiveSmallIntegerField(default=6),
        ),
        migrations.AlterField(
            model_name="threat",
            name="form",
            field=models.CharField(max_length=60),
        ),
        migrations.RunSQL(INTO_FIELDS, OUT_OF_FIELDS),
        migrations.RemoveField(
            model_name="threat",
            name="cast",
        ),
        migrations.RemoveField(
            model_name="threat",
            name="dark_future",
        ),
        migrations.RemoveField(
            model_name="threat",
            name="impulse",
        ),
        migrations.RemoveField(
            model_name="threat",
            name="scarcity",
        ),
        migrations.RemoveField(
            model_name="threat",
            name="stakes",
        ),
    ]
