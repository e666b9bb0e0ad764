"""Drawing, erasing and pinging. They take the write path, and leave the journal alone."""

import re
from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from campaign.live import signals
from campaign.live.signals import Signal
from campaign.models import Entry, Seat
from campaign.storage.snapshots import Snapshot
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import first
from rules.engine.state.events import Event
from rules.engine.state.pieces import Map
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import MAP_REACH, MC, Coordinate
from world.maps import access, strokes
from world.maps.shapes import MOST_POINTS, Shape

# static/js/maps/drawing.js sends a longer sweep in parts.
_MOST_FLIPS = 1000
_FLIP = re.compile(r"([a-z0-9]{1,24}):([0-9]{1,8})")


@action("draw", journaled=False)
def draw(act: Act, map_id: str, secret: bool = False) -> None:
    """Posts a `Shape`."""
    drawn = access.seen(act.table, act.seat, Map, map_id)
    access.check_layer(act.table, act.seat, secret)
    shape, layer = _posted_shape(act), strokes.layer_of(act.campaign.pk, drawn, secret)
    # Before the lock is looked at: one that landed just before it must not be called refused.
    if not strokes.has_landed(layer, shape.key):
        strokes.add(act, access.to_draw_on(act.table, act.seat, map_id), layer, shape)


def _posted_shape(act: Act) -> Shape:
    given = {name: first(act.posted, name) for name in Shape.model_fields if name in act.posted}
    try:
        return Shape.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join([*map(str, fault["loc"]), fault["msg"].removeprefix("Value error, ")])
        raise Refusal("bad-stroke", f"That cannot be drawn ({cause[:120]}).") from None


@action("flip-strokes", journaled=False)
def flip_strokes(act: Act, map_id: str, secret: bool = False) -> None:
    """Erases or brings back the `strokes` that it posts, each as `key:flips`."""
    drawn = access.to_draw_on(act.table, act.seat, map_id)
    access.check_layer(act.table, act.seat, secret)
    given = first(act.posted, "strokes").split(maxsplit=_MOST_FLIPS)
    seen = {found[1]: int(found[2]) for each in given if (found := _FLIP.fullmatch(each))}
    if not seen or len(seen) < len(set(given)):
        raise Refusal("bad-stroke", "Those are not strokes of this map. Reload the page.")
    strokes.flip(act, drawn, strokes.layer_of(act.campaign.pk, drawn, secret), seen)


@action("bring-back-strokes", MC_ONLY)
def bring_back_strokes(act: Act, map_id: str) -> None:
    """Whoever erased them. It has an entry, so that a retry brings back no more."""
    drawn = act.table.get(Map, map_id)
    erased = strokes.last_erased(act.campaign.pk, drawn)
    if not erased:
        raise Refusal("not-on-offer", f"Nothing that was erased from {drawn.name} is left.")
    strokes.flip(act, drawn, erased[0].layer, {each.key: each.flips for each in erased})
    act.entry.quiet, act.entry.undo = True, Entry.Undo.NEVER
    act.table.headline(Event.EDITED, f"Brought back strokes on {drawn.name}", drawn, to=MC)


@action("ping", journaled=False)
def ping(act: Act, map_id: str, x: int, y: int, secret: bool = False) -> None:
    """A locked map can still be pointed at."""
    drawn = access.seen(act.table, act.seat, Map, map_id)
    access.check_layer(act.table, act.seat, secret)
    if max(abs(x), abs(y)) > MAP_REACH:
        raise Refusal("bad-number", "That is off the edge of the map.")
    strokes.ping(act, drawn, strokes.layer_of(act.campaign.pk, drawn, secret), x, y)


class _Sketching(BaseModel):
    """The latest stretch of a stroke that is being made."""

    map: str
    secret: bool = False
    sketch: Shape
    # How many of its points came before these.
    start: Annotated[int, Field(ge=0, le=MOST_POINTS)] = 0
    dropped: bool = False


class _Dragging(BaseModel):
    pin: str
    x: Coordinate
    y: Coordinate


def _relay(snapshot: Snapshot, seat: Seat, given: Signal) -> tuple[str, Signal] | None:
    """What is under way passes the checks that it will meet once it is done."""
    table = snapshot.table()
    with suppress(ValidationError, Refusal):
        if "pin" in given:
            dragging = _Dragging.model_validate(given)
            pin = access.to_move(table, seat, dragging.pin)
            return table.audience(pin), {"map": pin.owner, **dragging.model_dump()}
        sketching = _Sketching.model_validate(given)
        drawn = access.to_draw_on(table, seat, sketching.map)
        access.check_layer(table, seat, sketching.secret)
        signal = {"name": seat.name, **sketching.model_dump()}
        return strokes.audience_of(drawn, sketching.secret), signal
    return None


signals.relays[strokes.PANEL] = _relay
