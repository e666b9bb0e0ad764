"""World › Map, its list of pins, the links to it, and the MC's call to look at it."""

from typing import get_args

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.models import Role
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.running import maps
from rules.engine.state.pieces import Figure, Map
from world.maps import access, markers, strokes
from world.maps.shapes import Ink


def _opened(view: View, map_id: str) -> Context:
    """One that is secret or gone gives way to another."""
    if view.seat.role == Role.SCREEN:
        drawn = maps.on_screen(view.table)
    else:
        drawn = view.table.find(Map, map_id) or maps.first_to_open(view.table)
    return {
        "map": drawn,
        "markers": markers.on(view, drawn) if drawn else [],
        "may_draw": drawn and access.may_draw(view.seat, drawn),
        "may_edit": drawn and access.may_edit(view.seat, drawn),
    }


@panel(strokes.PANEL, "maps/map.html", later_for=tuple(Role))
def the_map(view: View, map_id: str = "") -> Context:
    seats = view.snapshot.seats.values()
    return _opened(view, map_id) | {
        "every": view.table.all(Map),
        "watching": view.seat.role == Role.SCREEN,
        "has_a_screen": any(seat.role == Role.SCREEN and not seat.revoked for seat in seats),
        "inks": get_args(Ink),
    }


@panel("pins", "maps/pins.html", later_for=AT_THE_TABLE)
def pins(view: View, map_id: str = "") -> Context:
    return _opened(view, map_id)


@panel("on-maps", "maps/on-maps.html")
def on_maps(view: View, figure_id: str) -> Context:
    return {
        "figure": view.table.get(Figure, figure_id),
        "maps": maps.showing(view.table, figure_id),
    }


@panel("map-call", "maps/call.html", shared=True)
def call(view: View) -> Context:
    called = view.table.where(Map, lambda each: each.called > 0 and not each.hidden)
    return {"map": max(called, key=lambda each: each.called, default=None)}
