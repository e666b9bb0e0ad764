"""The ties of one character or person, everyone's ties in a list, and the Hx grid."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.belongings import goods
from rules.engine.relations import debts, ties
from rules.engine.state.pieces import Figure, HxLink, Tie
from rules.searching import fold


class TieRow(NamedTuple):
    tie: Tie
    owner: Figure
    other: Figure
    words: str
    secret: bool
    counted: bool
    # The id of whoever owes, if it is a debt.
    debtor: str
    editable: bool


@dataclass
class Bond:
    """All that lies between someone and one other."""

    other: Figure
    link: HxLink | None = None
    outward: list[TieRow] = field(default_factory=list)
    inward: list[TieRow] = field(default_factory=list)

    @property
    def rows(self) -> list[TieRow]:
        return self.outward + self.inward


def row_of(view: View, tie: Tie) -> TieRow:
    table = view.table
    return TieRow(
        tie,
        owner=table.get(Figure, tie.owner),
        other=table.get(Figure, tie.other),
        words=ties.words(table, tie),
        secret=bool(table.audience(tie)),
        counted=ties.is_counted(table, tie),
        debtor=debts.debtor(table, tie),
        editable=view.controls(tie),
    )


def bonds(view: View, holder_id: str) -> list[Bond]:
    """Those with Hx come first."""
    table = view.table
    links = {link.other: link for link in table.of(HxLink, holder_id)} if view.rules.hx else {}
    party = table.party() if links else []
    found = {each.id: Bond(each, links[each.id]) for each in party if each.id in links}
    for row in (row_of(view, tie) for tie in ties.of(table, holder_id)):
        is_outward = row.owner.id == holder_id
        other = row.other if is_outward else row.owner
        bond = found.setdefault(other.id, Bond(other))
        (bond.outward if is_outward else bond.inward).append(row)
    return list(found.values())


@panel("ties", "world/ties.html")
def own_ties(view: View, holder_id: str, place: str = "sheet") -> Context:
    """In the `place` "card", it has no frame of its own."""
    holder, found = view.table.get(Figure, holder_id), bonds(view, holder_id)
    editable = view.controls(holder)
    owes = any(row.debtor == holder_id for bond in found for row in bond.rows)
    return {
        "holder": holder,
        "place": place,
        "bonds": found,
        "editable": editable,
        "new_tie": new_tie(view, holder),
        "can_pay": editable and owes and bool(goods.of(view.table, holder)),
        "changeable": [row for bond in found for row in bond.rows if row.editable],
    }


def new_tie(view: View, figure: Figure) -> dict[str, str]:
    """The ends that "Add a tie" starts with: from them, or else from your character to them."""
    if view.controls(Tie(owner=figure.id)):
        return {"owner": figure.id}
    mine = [sheet for sheet in view.table.party() if sheet.seat == view.seat.key]
    return {"owner": mine[0].id, "other": figure.id} if mine else {}


@panel("tie-list", "world/tie-list.html", later_for=AT_THE_TABLE)
def tie_list(view: View) -> Context:
    rows = [row_of(view, tie) for tie in view.table.all(Tie)]
    return {"rows": sorted(rows, key=lambda row: (fold(row.owner.name), fold(row.other.name)))}


@panel("hx-grid", "world/hx-grid.html", later_for=AT_THE_TABLE)
def hx_grid(view: View) -> Context:
    links = {(link.owner, link.other): link for link in view.table.all(HxLink)}
    return {"party": view.table.party() if view.rules.hx else [], "links": links}
