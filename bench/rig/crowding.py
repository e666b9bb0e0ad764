"""Grows a copy of the demo by repeating it: `python -m bench.rig.crowding ID large|full`."""

import sys
from dataclasses import replace
from itertools import cycle, islice, permutations
from typing import Any

import django

from rules.engine.state.changes import clone
from rules.engine.state.pieces import (
    KINDS,
    Alias,
    Character,
    CustomMove,
    HxLink,
    Item,
    Kit,
    Map,
    Pack,
    Piece,
    Pin,
    Threat,
    Walkingsuit,
)
from rules.engine.state.table import LIMITS, Table

SIZES = {"large": {"character": 60, "threat": 400, "move": 50}, "full": LIMITS}
_PACK = "format: 1\nkey: house-{0}\nname: House rules {0}\nextends: apocalypse-world\n"


def crowd(table: Table, size: str) -> None:
    wanted = SIZES[size]
    _add_characters(table, wanted[Character.kind])
    for kind, count in wanted.items():
        there = table.all(KINDS[kind])
        for n, model in enumerate(islice(cycle(there or _first(table, kind)), count - len(there))):
            table.add(replace(clone(model), **_told_apart(table, model, n)))


def _add_characters(table: Table, count: int) -> None:
    party = table.party()
    for n, model in enumerate(islice(cycle(party), count - len(party))):
        sheet = table.add(replace(clone(model), name=f"{model.name} {n}", seat=""))
        for owned in (*table.of(Walkingsuit, model.id), *table.of(Kit, model.id)):
            table.add(replace(clone(owned), owner=sheet.id))
    linked = {(link.owner, link.other) for link in table.all(HxLink)}
    for one, other in permutations([sheet.id for sheet in table.party()], 2):
        if (one, other) not in linked:
            table.add(HxLink(owner=one, other=other, settled=True))


def _first(table: Table, kind: str) -> list[Piece]:
    """Of a kind that the demo has none of."""
    form = {"roll": "cool", "text": "When you wade in after dark.", "10+:text": "You are across."}
    examples: dict[str, list[Piece]] = {
        CustomMove.kind: [CustomMove(name="Wade", form=form)],
        Item.kind: [Item(owner=sheet.id, group="gear", name="Rope") for sheet in table.party()],
        Alias.kind: [Alias(name="Once", target=each.id) for each in table.all(Threat)],
        Pack.kind: [Pack(name="House rules")],
    }
    return examples[kind]


def _told_apart(table: Table, model: Piece, n: int) -> dict[str, Any]:
    if isinstance(model, Pack):
        return {"key": f"house-{n}", "text": _PACK.format(n)}
    if isinstance(model, Pin):
        maps, threats = table.all(Map)[1:], table.all(Threat)
        return {"owner": maps[n // len(threats)].id, "figure": threats[n % len(threats)].id}
    if isinstance(model, Map):
        return {"name": f"{model.name} {n}", "place": "", "on_screen": False}
    if isinstance(model, Kit):
        several = next(key for key, kit in table.rules.kits.items() if kit.several)
        return {"kit": several, "picks": {}}
    if isinstance(model, Threat):
        return {"name": f"{model.name} {n}", "present": False}
    if hasattr(model, "relation"):
        return {"relation": ""}
    return {"name": f"{model.name} {n}"} if hasattr(model, "name") else {}


def grow(campaign_id: int, size: str) -> None:
    # These need the apps loaded.
    from campaign.models import Role
    from campaign.seats import joining
    from campaign.writes.registry import Act
    from campaign.writes.writing import perform_unseated

    def add_pieces(act: Act) -> None:
        # No real entry has thousands of changes for a recap to read.
        act.entry.quiet = True
        crowd(act.table, size)

    def add_seat(act: Act) -> None:
        if len(act.snapshot.seats) < joining.MAX_SEATS:
            joining.add_seat(act, f"Player {len(act.snapshot.seats)}", Role.PLAYER)

    perform_unseated(campaign_id, "crowd", add_pieces)
    for _ in range(joining.MAX_SEATS if size == "full" else 0):
        perform_unseated(campaign_id, "join", add_seat)


if __name__ == "__main__":
    django.setup()
    grow(int(sys.argv[1]), sys.argv[2])
