from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        import_module("rules.engine.mechanisms")
        import_module("campaign.checks")
        upgrading = import_module("campaign.upgrading")
        post_migrate.connect(upgrading.after_migrating, sender=self)
        for module in (
            "seats.actions",
            "log.undo",
            "talk.actions",
            "talk.notes",
            "texts.editing",
            "texts.tasks",
            "texts.versions",
            "log.panel",
            "talk.panel",
            "marks",
            "meters",
            "threats",
        ):
            import_module(f"campaign.{module}")
