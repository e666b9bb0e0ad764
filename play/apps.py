from importlib import import_module

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        for module in ("sessions", "battles", "custom_moves"):
            import_module(f"play.actions.{module}")
        for module in ("dashboard", "battle", "threats", "seating", "screen"):
            import_module(f"play.panels.{module}")
        import_module("play.exports.characters")
        import_module("play.packs.actions")
