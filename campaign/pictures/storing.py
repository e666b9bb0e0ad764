"""Keeping pictures, within a campaign's total, and reading them back."""

import hashlib
import io
from datetime import timedelta
from typing import IO, Any

from django.db import connection, transaction
from django.db.models import Sum
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.models import Campaign, Picture, Seat
from campaign.pictures import decoding
from campaign.pictures.decoding import Decoded, Square
from campaign.pictures.keys import SIZES, Size
from campaign.storage import store
from campaign.writes.writing import NoSeat
from rules.engine.state.refusal import Refusal

CAMPAIGN_MEGABYTES = 300
# Anyone may make a demo from the home page.
DEMO_MEGABYTES = 10
MOST_PICTURES = 2000
# Long enough for a draft, or for a tap that waits offline.
LOOSE_FOR = timedelta(days=2)


def megabytes_for(campaign: Campaign) -> int:
    return DEMO_MEGABYTES if campaign.expires else CAMPAIGN_MEGABYTES


def weight_of(campaign_id: int) -> int:
    total = Picture.objects.filter(campaign=campaign_id).aggregate(total=Sum("weight"))["total"]
    return int(total or 0)


def check_room(campaign: Campaign, weight: int = 1) -> None:
    most = megabytes_for(campaign)
    if weight_of(campaign.pk) + weight > most * 1_000_000:
        limit = f"{most} MB of pictures"
    elif Picture.objects.filter(campaign=campaign).count() >= MOST_PICTURES:
        limit = f"{MOST_PICTURES:,} pictures"
    else:
        return
    raise Refusal(
        "pictures-full",
        f"This campaign may keep at most {limit}, and has no room for another. "
        "Remove some, then choose “Clear out old pictures” in Setup.",
    )


def receive(
    campaign: Campaign, seat: Seat, file: IO[bytes], square: Square | None = None, source: str = ""
) -> str:
    """Keep what a seat has sent, and return its key. Sent again, it is kept once."""
    decoding.check_bytes(file.seek(0, io.SEEK_END))
    file.seek(0)
    digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    name = salted_hmac("picture", f"{seat.slug} {digest} {square}").hexdigest()[:20]
    loose_until = timezone.now() + LOOSE_FOR
    same = Picture.objects.filter(campaign=campaign, key__startswith=name)
    if same.update(loose_until=loose_until) and (key := same.values_list("key", flat=True).first()):
        return key
    check_room(campaign)
    if not connection.in_atomic_block:
        # Taps can use it meanwhile.
        connection.close()
    file.seek(0)
    decoded = decoding.decode(file, square)
    key = f"{name}-{decoded.width}x{decoded.height}"
    about = {"seat": seat.key, "since": campaign.version, "source": source}
    keep(campaign, key, decoded, loose_until=loose_until, **about)
    return key


@transaction.atomic
def keep(campaign: Campaign, key: str, decoded: Decoded, **about: Any) -> None:
    # So that two at once cannot pass the total.
    if store.lock(pk=campaign.pk) is None:
        raise NoSeat
    if Picture.objects.filter(campaign=campaign, key=key).exists():
        return
    weight = sum(map(len, decoded.sizes.values()))
    check_room(campaign, weight)
    sizes = {str(size): content for size, content in decoded.sizes.items()}
    Picture.objects.create(campaign=campaign, key=key, weight=weight, **sizes, **about)


def read(campaign_id: int, key: str, size: Size = "large") -> bytes | None:
    picture = Picture.objects.filter(campaign=campaign_id, key=key)
    sizes = list(SIZES)
    for each in sizes[sizes.index(size) :]:
        if content := picture.values_list(each, flat=True).first():
            return bytes(content)
    return None
