"""What holds a picture. A seat may see one only if it may see something that does."""

from collections.abc import Callable, Iterable, Iterator

from django.db.models import Q
from django.utils import timezone

from campaign.models import Entry, Picture, Seat
from campaign.pages import links
from campaign.pictures import keys
from campaign.writes.registry import Act
from rules.engine.core.hooks import Hook
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table

# Each gives the keys that one kind of piece holds. It is asked of a seat's filtered table to learn
# what that seat may see, and of the whole table to learn what must be kept.
holding: Hook[Callable[[Table], Iterable[str]]] = Hook()

MOST_IN_TALK = 10
TALK = Q(event__in=[Event.SAID.value, Event.NARRATED.value])


@holding.register
def _portraits(table: Table) -> Iterator[str]:
    yield from (sheet.portrait for sheet in table.all(Character))
    yield from (threat.portrait for threat in table.all(Threat))


@holding.register
def _the_tables_own(table: Table) -> Iterable[str]:
    return table.game.cover, table.game.showing


@holding.register
def _in_pages(table: Table) -> Iterator[str]:
    for source in links.sources(table):
        yield from keys.in_text(links.text_of(source))


def saying(key: str) -> Q:
    return TALK & Q(title__contains=f"](picture:{key})")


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
    return later.seen_by(seat).filter(saying(key)).exists()


def take(act: Act, key: str) -> str:
    """For an action that is about to hold this picture, which its seat has sent or can see."""
    picture = Picture.objects.filter(campaign=act.campaign, key=key)
    if not (may_see(act.seat, act.seen, key) and picture.exists()):
        raise Refusal("no-such-picture", "That picture is no longer here. Send it again.")
    own = Picture.objects.filter(campaign=act.campaign, seat=act.seat.key)
    own.filter(Q(key=key) | Q(key__in=picture.values("source"))).update(loose_until=None)
    return key


def take_into_talk(act: Act, words: str, earlier: str = "") -> None:
    """`earlier` is what these words replace."""
    now, before = set(keys.in_text(words)), set(keys.in_text(earlier))
    if len(now) > MOST_IN_TALK:
        raise Refusal("too-many-pictures", f"Send at most {MOST_IN_TALK} pictures at a time.")
    for key in now - before:
        take(act, key)
    act.dropped_pictures = before - now
