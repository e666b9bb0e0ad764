"""The addresses that get people to a table."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.urls import reverse
from markupsafe import Markup

from campaign.models import Campaign, Seat


def base_for(origin: str) -> str:
    """The address most likely to work for someone else."""
    return str(settings.SITCH_PUBLIC_URL or settings.SITCH_LAN_URL or origin)


def only_this_computer(base: str) -> bool:
    return urlsplit(base).hostname in ("localhost", "127.0.0.1", "::1")


def seat_link(base: str, seat: Seat) -> str:
    return base + reverse("seat", args=[seat.token])


def invitation_link(base: str, campaign: Campaign) -> str:
    return base + reverse("join", args=[campaign.invitation])


def seat_lines(base: str, campaign: Campaign) -> list[str]:
    # Only columns of the first release: `sitch links` reads databases that are not upgraded yet.
    seats = campaign.seats.filter(revoked=False).only("campaign", "name", "token")
    return [f"{campaign.name} / {seat.name}: {seat_link(base.rstrip('/'), seat)}" for seat in seats]


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", border=3))
