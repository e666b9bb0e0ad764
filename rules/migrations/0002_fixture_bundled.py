from django.db import migrations, models

# What Sitch shipped before it noted which fixtures were its own.
SHIPPED = [
    *("apocalypse-world", "battles", "eclipse-phase-uncharted", "space-marine-mammal"),
    *("walkingsuit", "common-parts", "common-weapons", "angel", "battlebabe", "brainer", "chopper"),
    *("driver", "gunlugger", "hardholder", "hocus", "operator", "savvyhead", "skinner"),
]


class Migration(migrations.Migration):
    dependencies = [("rules", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="fixture", name="bundled", field=models.BooleanField(default=False)
        ),
        migrations.RunSQL(
            [("UPDATE rules_fixture SET bundled = true WHERE key = ANY(%s)", [SHIPPED])],
            migrations.RunSQL.noop,
        ),
    ]
