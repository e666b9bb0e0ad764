"""Limits on how often something may happen. Each server process counts for itself."""

import ipaddress
import time
from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest


class TooFast(Exception):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


@dataclass
class Limit:
    most: int
    seconds: int
    message: str
    counts: dict[str, int] = field(default_factory=dict)
    ends: float = 0

    def check(self, who: str) -> None:
        now = time.monotonic()
        if now >= self.ends:
            self.counts, self.ends = {}, now + self.seconds
        if self.counts.get(who, 0) >= self.most:
            raise TooFast(self.message, int(self.ends - now) + 1)

    def count(self, who: str) -> None:
        self.check(who)
        self.counts[who] = self.counts.get(who, 0) + 1


TAPS = Limit(300, 2, "This seat is sending more than 150 requests a second. Slow down.")
PICTURES = Limit(1200, 4, "This seat is fetching more than 300 pictures a second. Slow down.")
UPLOADS = Limit(60, 60, "This seat has sent 60 pictures in a minute. Wait a moment.")
# Only typed codes and passwords count, and only wrong ones: links and QR codes always work.
WRONG_GUESSES = Limit(
    20, 60, "Too many wrong tries from this network. Wait a minute, or use the invitation link."
)
CLAIMS = Limit(30, 60, "This network has asked for a seat 30 times in a minute. Wait a moment.")
NEW_CAMPAIGNS = Limit(
    120, 3600, "This network has started 120 campaigns in an hour. Try again later."
)


def address_of(request: HttpRequest) -> str:
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.SITCH_BEHIND_PROXY else ""
    text: str = forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return text
    if isinstance(address, ipaddress.IPv6Address) and not address.ipv4_mapped:
        # One IPv6 customer has a whole /64 to pick addresses from.
        return str(ipaddress.ip_network((address, 64), strict=False))
    return text
