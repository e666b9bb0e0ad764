import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0007_forms"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tie",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveIntegerField()),
                ("owner", models.CharField(blank=True, max_length=30)),
                ("other", models.CharField(blank=True, max_length=30)),
                ("value", models.SmallIntegerField()),
                ("relation", models.CharField(blank=True, max_length=60)),
                ("text", models.TextField(blank=True)),
                ("readers", models.CharField(blank=True, max_length=30)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "serial"), name="tie_serial")
                ],
            },
        ),
    ]
