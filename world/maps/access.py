"""Who may see and change a map. A secret and something that does not exist get the same answer."""

from typing import TypeVar

from campaign.models import Role, Seat
from campaign.writes.registry import not_yours
from rules.engine.state.pieces import Map, Pin
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table

P = TypeVar("P", Map, Pin)


def seen(table: Table, seat: Seat, kind: type[P], piece_id: str) -> P:
    found = table.find(kind, piece_id)
    return table.get(kind, piece_id if found and seat.sees(table.audience(found)) else "")


def may_draw(seat: Seat, drawn: Map) -> bool:
    return seat.is_mc or (seat.role == Role.PLAYER and not drawn.locked)


def may_edit(seat: Seat, drawn: Map) -> bool:
    """Its name and its picture, or deleting it."""
    return seat.is_mc or (may_draw(seat, drawn) and drawn.author == seat.key)


def to_draw_on(table: Table, seat: Seat, map_id: str) -> Map:
    drawn = seen(table, seat, Map, map_id)
    if not may_draw(seat, drawn):
        raise Refusal("locked", f"The {table.rules.words.mc} has locked the map {drawn.name}.")
    return drawn


def to_edit(table: Table, seat: Seat, map_id: str) -> Map:
    drawn = to_draw_on(table, seat, map_id)
    if not may_edit(seat, drawn):
        raise not_yours(table)
    return drawn


def to_move(table: Table, seat: Seat, pin_id: str) -> Pin:
    pin = seen(table, seat, Pin, pin_id)
    to_draw_on(table, seat, pin.owner)
    return pin


def check_layer(table: Table, seat: Seat, secret: bool) -> None:
    if secret and not seat.is_mc:
        raise Refusal("mc-only", f"Only the {table.rules.words.mc} can do that in secret.")
