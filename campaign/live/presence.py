"""Who has a page open. It is kept in Postgres, so that every server process agrees."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign.models import Presence, Seat
from campaign.storage.store import EVERY_PROCESS, notify

NEWS = "presence"
PROCESS = secrets.token_hex(8)
# A process renews its rows at each heartbeat, so those of one that was killed soon lapse.
HEARTBEAT_SECONDS = 10
LIFETIME = timedelta(seconds=25)


def present(campaign_id: int) -> frozenset[str]:
    rows = Presence.objects.filter(seat__campaign=campaign_id, expires__gt=timezone.now())
    return frozenset(rows.values_list("seat__key", flat=True))


def _hold(seat_ids: Collection[int], process: str) -> None:
    rows = [
        Presence(seat_id=pk, process=process, expires=timezone.now() + LIFETIME) for pk in seat_ids
    ]
    # A seat may have been deleted with its campaign a moment ago.
    with suppress(IntegrityError), transaction.atomic():
        Presence.objects.bulk_create(
            rows,
            update_conflicts=True,
            update_fields=["expires"],
            unique_fields=["seat", "process"],
        )


def report(campaign_id: int, seat_ids: Collection[int]) -> None:
    """Say which of a campaign's seats now have a socket in this process."""
    with transaction.atomic():
        Presence.objects.filter(process=PROCESS, seat__campaign=campaign_id).exclude(
            seat__in=seat_ids
        ).delete()
        notify(campaign_id, NEWS)
        _hold(seat_ids, PROCESS)


def polled(seat: Seat, already_present: bool) -> None:
    _hold([seat.pk], "polling")
    if not already_present:
        notify(seat.campaign_id, NEWS)
        # Perhaps no process has a socket at that table, and Discord's sender must still hear.
        notify(EVERY_PROCESS, NEWS)


def heartbeat(open_campaigns: Collection[int]) -> None:
    now = timezone.now()
    # Not all of this process's rows: a page that closed while Postgres was away has left one.
    own = Presence.objects.filter(process=PROCESS, seat__campaign__in=open_campaigns)
    own.update(expires=now + LIFETIME)
    lapsed = Presence.objects.filter(expires__lte=now)
    campaigns = set(lapsed.values_list("seat__campaign", flat=True))
    lapsed.delete()
    for campaign_id in campaigns:
        notify(campaign_id, NEWS)
