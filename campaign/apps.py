from importlib import import_module

from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        import_module("rules.engine.mechanisms")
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
