"""A plain form that makes something makes it once, however often it is sent.

Its sender has no seat and no outbox yet, and the cookie that seats them is in the very answer that
a slow line loses. But every form carries a CSRF token: the secret in its cookie names the browser,
and the mask on it, new with each page, names the form.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.models.table import Receipt, Seat, new_token
from campaign.seats import access

KEPT_FOR = timedelta(days=1)
# Few enough that their seats never push one another out of the cookie.
MOST_COLLECTED = 5


def seats(
    request: HttpRequest, about: Sequence[str], make: Callable[[], Iterable[Seat]]
) -> list[Seat]:
    """Seat the browser in what `make` returns, or in what it returned for this request before.

    `about` is what was asked for. `make` runs in a transaction, and returns seats of one campaign.
    """
    asked = key(request, request.path, *about)
    with transaction.atomic():
        # A second tap waits here for the first.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int(asked[:15], 16)])
        found = _made_before(request, asked)
        if not found:
            found = list(make())
            _keep_receipt(request, asked, found)
    for seat in found:
        access.take(request, seat.slug, seat.generation)
    return found


def collect(request: HttpRequest) -> None:
    """Give the browser the seats that it made, if it never got the answer."""
    for receipt in _receipts(request)[:MOST_COLLECTED]:
        for slug, generation in receipt.seats:
            if slug not in access.held(request.session):
                access.take(request, slug, generation)


def key(request: HttpRequest, *about: str) -> str:
    """A secret that is the same whenever this browser asks for this."""
    browser = request.META.get("CSRF_COOKIE") or new_token()
    return salted_hmac(__name__, json.dumps([browser, *about]), algorithm="sha256").hexdigest()[:32]


def tap_key(request: HttpRequest, *about: str) -> str:
    """The key for a tap that a seat sends by a plain form, such as an upload."""
    return key(request, request.path, _form(request), *about)


def digest_of(upload: UploadedFile | None) -> str:
    digest = hashlib.sha256()
    if upload is not None:
        for chunk in upload.chunks():
            digest.update(chunk)
        upload.seek(0)
    return digest.hexdigest()


def _form(request: HttpRequest) -> str:
    return key(request, request.POST.get("csrfmiddlewaretoken", ""))


def _receipts(request: HttpRequest) -> QuerySet[Receipt]:
    recent = Receipt.objects.filter(created__gt=timezone.now() - KEPT_FOR)
    return recent.filter(browser=key(request)).order_by("-pk")


def _made_before(request: HttpRequest, asked: str) -> list[Seat]:
    held = access.held(request.session)
    for receipt in _receipts(request).filter(asked=asked):
        given = dict(receipt.seats)
        # Someone who got the answer, and then filled in a new form alike, wants another.
        if receipt.form != _form(request) and given.keys() <= held.keys():
            continue
        made = Seat.objects.filter(slug__in=given)
        if still_open := [seat for seat in made if seat.admits(given[seat.slug])]:
            return still_open
    return []


def _keep_receipt(request: HttpRequest, asked: str, made: list[Seat]) -> None:
    lapsed = Receipt.objects.filter(created__lte=timezone.now() - KEPT_FOR)
    # Skipping those that a long import is deleting, so that nobody waits for it.
    Receipt.objects.filter(pk__in=lapsed.select_for_update(skip_locked=True)).delete()
    Receipt.objects.create(
        campaign_id=made[0].campaign_id,
        browser=key(request),
        form=_form(request),
        asked=asked,
        seats=[[seat.slug, seat.generation] for seat in made],
    )
