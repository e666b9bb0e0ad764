from importlib import import_module

from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        for module in ("lifecycle", "editing", "belongings", "rolling", "growth"):
            import_module(f"sheets.actions.{module}")
        for module in ("page", "sheet", "moves", "suit", "tray", "member"):
            import_module(f"sheets.panels.{module}")
