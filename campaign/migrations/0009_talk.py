from django.db import migrations, models

AFTER_EACH_END = """
    UPDATE campaign_entry later SET "between" = true FROM campaign_entry ending
    WHERE ending.action = 'end-session' AND NOT ending.undone
        AND (later.campaign_id, later.session) = (ending.campaign_id, ending.session)
        AND later.number > ending.number
"""


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0008_people"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="revisions",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="entry",
            name="between",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="corrected",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="voice",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AlterField(
            model_name="entry",
            name="audience",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="prompt",
            name="readers",
            field=models.TextField(blank=True),
        ),
        migrations.RunSQL(AFTER_EACH_END, migrations.RunSQL.noop),
    ]
