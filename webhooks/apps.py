from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "webhooks"

    def ready(self) -> None:
        from campaign.writes.writing import after_saving
        from webhooks.queueing import queue_what_changed

        after_saving.register(queue_what_changed)
