"""Taking a webhook for one request, and working out which request that is.

Nothing is locked while Discord is asked. The hold is a time on the webhook's row, so it lapses by
itself if its process dies.
"""

import hashlib
import json
import logging
import secrets
from dataclasses import dataclass
from datetime import timedelta
from itertools import zip_longest

from django.db import Error as DatabaseError
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Greatest, Now

from campaign.storage import snapshots
from campaign.storage.snapshots import Snapshot
from webhooks import api, reviews, status, wording
from webhooks.addresses import Address
from webhooks.models import WAITING, Kind, Message, Webhook

log = logging.getLogger(__name__)

HOLD = timedelta(seconds=api.PATIENCE_SECONDS + 5)
# In place of a part's digest: Discord would not take its new words, so the old must come down.
STALE = "stale"
# And of a part that was deleted because there was nothing more for it to say.
_NOTHING = "nothing"
# So many messages that need no request are settled in a turn, before other campaigns have theirs.
_AT_ONCE = 20


@dataclass(frozen=True)
class Turn:
    webhook: Webhook
    message: Message
    request: api.Request
    # Which part of the message it is for, and a digest of what that will then say.
    part: int
    digest: str


def waits() -> dict[int, float]:
    """For each webhook with something to send, the seconds until it can be taken."""
    busy = Webhook.objects.filter(Exists(Message.objects.filter(WAITING, webhook=OuterRef("pk"))))
    left = busy.values_list("pk", Greatest("held_until", "not_before") - Now())
    return {pk: wait.total_seconds() for pk, wait in left}


def take(webhook_id: int) -> Turn | None:
    holder = secrets.token_hex(16)
    free = Webhook.objects.filter(pk=webhook_id, held_until__lte=Now(), not_before__lte=Now())
    free.update(holder=holder, held_until=Now() + HOLD)
    webhook = Webhook.objects.filter(pk=webhook_id, holder=holder).first()
    if webhook is None:
        return None
    turn = _next(webhook)
    if turn is None:
        release(webhook)
        return None
    # Wording it may have taken a while.
    return turn if held(webhook).update(held_until=Now() + HOLD) else None


def held(webhook: Webhook) -> QuerySet[Webhook]:
    return Webhook.objects.filter(pk=webhook.pk, holder=webhook.holder)


def release(webhook: Webhook) -> None:
    held(webhook).update(holder="", held_until=Now())


def _next(webhook: Webhook) -> Turn | None:
    for _ in range(_AT_ONCE):
        message = Message.objects.filter(WAITING, webhook=webhook).order_by("cause", "pk").first()
        snapshot = snapshots.current(pk=webhook.campaign_id) if message else None
        if not (message and snapshot):
            break
        # Before the entry is read, so that a change between the two is noticed.
        if message.kind in (Kind.TALK, Kind.ROLLS):
            message.digest = reviews.digest_of(webhook.campaign_id, message.subject)
        if turn := _difference(webhook, message, _bodies(webhook, snapshot, message)):
            return turn
        _settle(message)
    return None


def _bodies(webhook: Webhook, snapshot: Snapshot, message: Message) -> list[wording.Body]:
    if message.kind == Kind.REVIEW:
        reviews.review(webhook, snapshot)
        return []
    is_wanted = message.kind in (Kind.GREETING, *status.of(snapshot.campaign).sends)
    try:
        # What is in the channel already is kept true, even once its kind is switched off.
        return wording.bodies(snapshot, message) if is_wanted or message.posted else []
    except DatabaseError:
        raise
    except Exception:
        log.exception("Could not word a message for Discord, so it is left out")
        return []


def _difference(webhook: Webhook, message: Message, bodies: list[wording.Body]) -> Turn | None:
    """The first request that brings the channel nearer to these parts."""
    address = Address(webhook.snowflake, webhook.token, webhook.thread)
    for part, (body, posted) in enumerate(zip_longest(bodies, message.posted)):
        digest = hashlib.sha256(json.dumps(body).encode()).hexdigest()[:16] if body else _NOTHING
        if posted is None or (body and posted["digest"] == _NOTHING):
            request = api.Request(address, "POST", body=body)
        elif not posted["id"] or posted["digest"] == digest:
            continue
        elif body is None or posted["digest"] == STALE:
            request = api.Request(address, "DELETE", posted["id"])
        else:
            # An edit cannot change the name.
            edited = {key: value for key, value in body.items() if key != "username"}
            request = api.Request(address, "PATCH", posted["id"], edited)
        return Turn(webhook, message, request, part, digest)
    del message.posted[len(bodies) :]
    return None


def _settle(message: Message) -> None:
    """Only up to the change that was read: a tap may have made another meanwhile."""
    row = Message.objects.filter(pk=message.pk)
    if message.posted or message.kind in (Kind.NUDGES, Kind.REVIEW):
        row.update(settled=message.changed, posted=message.posted, digest=message.digest)
    elif not row.filter(changed=message.changed).delete()[0]:
        row.update(posted=[])
