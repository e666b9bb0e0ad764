from typing import Any

from django.core.management import BaseCommand, CommandError

from rules import library
from rules.engine.state.refusal import Refusal


class Command(BaseCommand):
    help = "Load the bundled rules files that have changed."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            changed = library.load_bundled()
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        if changed and options["verbosity"]:
            self.stdout.write(f"Loaded {changed} rules files.")
