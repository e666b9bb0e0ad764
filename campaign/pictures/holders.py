"""What holds a picture. A seat may see one only if it may see something that does."""

from collections.abc import Callable, Iterable

from django.db.models import Q
from django.utils import timezone

from campaign.models import Entry, Picture, Seat
from campaign.pictures import keys
from campaign.writes.registry import Act
from rules.engine.core.hooks import Hook
from rules.engine.state.events import Event
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table

# Each gives the keys that one kind of piece holds. It is asked of a seat's filtered table to learn
# what that seat may see, and of the whole table to learn what must be kept.
holding: Hook[Callable[[Table], Iterable[str]]] = Hook()

TALK = Q(event__in=[Event.SAID.value, Event.NARRATED.value])


def held(table: Table) -> set[str]:
    return {key for holder in holding for key in holder(table)} - {""}


def may_see(seat: Seat, seen: Table, key: str) -> bool:
    """`seen` is the table as that seat sees it."""
    if not keys.KEY.fullmatch(key):
        return False
    if any(key in holder(seen) for holder in holding):
        return True
    pictures = Picture.objects.filter(campaign=seat.campaign_id)
    sent = pictures.filter(seat=seat.key)
    if sent.filter(Q(key=key, loose_until__gt=timezone.now()) | Q(source=key)).exists():
        return True
    since = pictures.filter(key=key).values_list("since", flat=True).first() or 0
    later = Entry.objects.filter(campaign=seat.campaign_id, number__gt=since)
    return later.seen_by(seat).filter(TALK, title__contains=f"(picture:{key})").exists()


def take(act: Act, key: str) -> str:
    """For an action that is about to hold this picture, which its seat has sent or can see."""
    picture = Picture.objects.filter(campaign=act.campaign, key=key)
    if not (may_see(act.seat, act.seen, key) and picture.exists()):
        raise Refusal("no-such-picture", "That picture is no longer here. Send it again.")
    picture.filter(seat=act.seat.key).update(loose_until=None)
    return key
