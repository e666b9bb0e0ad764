"""Finding the last gap in play, after which a seat is greeted with "Last time".

A gap is twelve hours in which nothing open happened in a game session, or the break between two
game sessions once the second has begun. Talk and upkeep between game sessions do not close one.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Window
from django.db.models.functions import Coalesce, Lag
from django.utils import timezone

from campaign.drawing import topics
from campaign.drawing.viewing import View
from campaign.models import Entry, Seat
from campaign.models.journal import Entries
from rules.engine.state.events import Event
from rules.engine.state.values import EVERYONE

GAP = timedelta(hours=12)
# Someone who looked in on the morning after has forgotten by the next game night.
FORGOTTEN = timedelta(days=4)

# So many entries make several evenings. "Last time" reads no further back, so that a page is as
# quick for a group that never ends its game session.
LATELY = 2000


class Gap(NamedTuple):
    """The last entry before it."""

    entry: int
    session: int
    began: datetime


def ungreeted(view: View) -> Gap | None:
    """The latest gap, unless this seat has dismissed its greeting or it is no longer last time."""
    game, greeted = view.table.game, view.seat.greeted
    if not game.session:
        return None
    earliest = max(1, game.session - game.playing)
    # It moves by strides, so that open pages need not look again at every tap.
    view.noted.add(topics.LATELY)
    horizon = (view.campaign.version // topics.STRIDE + 1) * topics.STRIDE - LATELY
    play = Entry.objects.filter(
        campaign=view.campaign,
        session__gte=earliest,
        number__gte=max(greeted, horizon),
        between=False,
        quiet=False,
        audience=EVERYONE,
    ).exclude(event=Event.SEATING)
    gap = _pause(play)
    # A seat that has just been greeted after a pause is not greeted again at a late "End session".
    if gap is None and earliest < game.session:
        gap = _latest(play.filter(session=earliest))
    return gap if gap and is_due(view.seat, gap.entry) else None


def is_due(seat: Seat, entry: int) -> bool:
    """Would the gap after this entry be news to the seat?"""
    if entry == seat.greeted and seat.greeted_on:
        return timezone.now() - seat.greeted_on > FORGOTTEN
    return entry > seat.greeted


def _pause(play: Entries) -> Gap | None:
    resumed = Coalesce(Window(Lag("created"), order_by="-number"), timezone.now())
    return _latest(play.annotate(pause=resumed - F("created")).filter(pause__gte=GAP))


def _latest(play: Entries) -> Gap | None:
    found = play.order_by("-number").values_list("number", "session", "created").first()
    return Gap(*found) if found else None
