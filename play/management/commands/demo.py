from typing import Any

from django.core.management import BaseCommand, CommandParser

from campaign.seats.links import seat_lines
from play.demo import campaigns


class Command(BaseCommand):
    help = "Create the demo campaigns if they are missing, and print each seat's link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--base-url", default="http://127.0.0.1:8000")

    def handle(self, *args: Any, base_url: str, **options: Any) -> None:
        for campaign in campaigns.standing():
            self.stdout.write("\n".join(seat_lines(base_url, campaign)))
