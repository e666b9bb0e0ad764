"""The ties of one character or person."""

from typing import NamedTuple

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.relations import ties
from rules.engine.state.pieces import Holder, Tie


class TieRow(NamedTuple):
    tie: Tie
    other: Holder
    # It runs from the other to this one.
    inward: bool
    words: str
    secret: bool
    editable: bool


def rows(view: View, holder_id: str) -> list[TieRow]:
    table = view.table
    return [
        TieRow(
            tie,
            other=table.get(Holder, tie.owner if tie.other == holder_id else tie.other),
            inward=tie.other == holder_id,
            words=ties.words(table, tie),
            secret=bool(table.audience(tie)),
            editable=view.controls(tie),
        )
        for tie in ties.of(table, holder_id)
    ]


@panel("ties", "world/ties.html")
def own_ties(view: View, holder_id: str, place: str = "sheet") -> Context:
    """In the `place` "card", it has no frame of its own."""
    holder = view.table.get(Holder, holder_id)
    editable = view.controls(holder)
    return {"holder": holder, "rows": rows(view, holder_id), "editable": editable, "place": place}
