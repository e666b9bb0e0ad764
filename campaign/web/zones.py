"""The reader's time zone, for dates in text that no script will rewrite."""

from zoneinfo import ZoneInfo

from django.http import HttpRequest
from django.utils import timezone

# static/js/times.js sets it.
COOKIE = "zone"


def of_the_reader(request: HttpRequest) -> timezone.override:
    """For a `with`. It is the server's zone, if the browser named none that is known here."""
    try:
        return timezone.override(ZoneInfo(request.COOKIES.get(COOKIE, "")[:64]))
    except (KeyError, ValueError, OSError):
        return timezone.override(None)
