from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.models import Campaign
from campaign.seats.links import seat_lines


class Command(BaseCommand):
    help = "Print the personal link of every seat, for whoever has lost theirs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="*", help="part of a campaign's name")
        parser.add_argument("--base-url", default="http://127.0.0.1:8000")

    def handle(self, *args: Any, name: list[str], base_url: str, **options: Any) -> None:
        wanted = " ".join(name).strip()
        # This also runs before an upgrade's first start, when newer columns are not there yet.
        campaigns = Campaign.objects.only("name").filter(name__icontains=wanted).order_by("pk")
        if not campaigns:
            raise CommandError(
                f"No campaign has “{wanted}” in its name."
                if wanted
                else "There are no campaigns yet."
            )
        for campaign in campaigns:
            self.stdout.write("\n".join(seat_lines(base_url, campaign)))
