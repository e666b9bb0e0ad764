from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.storage.checks import models_fit_their_pieces
        from campaign.storage.upgrading import after_migrating
        from rules.engine import mechanisms  # noqa: F401

        autodiscover_modules("actions", "panels")
        checks.register(models_fit_their_pieces, checks.Tags.models)
        post_migrate.connect(after_migrating, sender=self)
