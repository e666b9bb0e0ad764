"""World › Ties: whoever is in the centre, and those that they are tied to."""

from collections import Counter, defaultdict

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.figures import scenes
from rules.engine.state.pieces import Character, Figure, Tie
from rules.typed import signed
from world.panels import tie_layout
from world.panels.tie_layout import Edge, Words
from world.panels.ties import Bond, TieRow, bonds, new_tie, row_of

# More than either ring could take in.
_MOST_ON_THE_RIM = 40


@panel("tie-graph", "world/tie-graph.html", later_for=AT_THE_TABLE)
def tie_graph(view: View, centre_id: str = "") -> Context:
    centre = _centre(view, centre_id)
    if centre is None:
        return {"centre": None}
    near = sorted(bonds(view, centre.id), key=lambda bond: _rank(view, bond))
    spokes = [_edge(view, centre, bond) for bond in near]
    beyond = _beyond(view, centre, near)
    rim = [_edge(view, one, bond) for one, bond in beyond]
    figures = {centre.id: centre} | {bond.other.id: bond.other for bond in near}
    figures |= {each.id: each for one, bond in beyond for each in (one, bond.other)}
    names = {key: view.table.name(figure) for key, figure in figures.items()}
    stars = [
        tie_layout.arrange(shape, names, spokes, rim)
        for shape in (tie_layout.NARROW, tie_layout.WIDE)
    ]
    spoken = {bond.other.id: _spoken(view, bond) for _, bond in beyond}
    spoken |= {one.id: _spoken(view, bond) for one, bond in beyond if one.id not in spoken}
    return {
        "centre": centre,
        "figures": figures,
        "spoken": spoken | {bond.other.id: _spoken(view, bond) for bond in near},
        "stars": [(each, _left_out(each, near)) for each in stars],
        "new_tie": new_tie(view, centre),
        "is_alone": not near,
        "layout": tie_layout,
    }


def _centre(view: View, centre_id: str) -> Figure | None:
    """Whoever was asked for, or your own character, or whoever has the most ties."""
    table = view.table
    asked = table.find(Figure, centre_id)
    if asked and not (isinstance(asked, Character) and asked.step):
        return asked
    party = sorted(table.party(), key=table.is_out)
    if mine := [sheet for sheet in party if sheet.seat == view.seat.key]:
        return mine[0]
    ends = Counter(end for tie in table.all(Tie) for end in (tie.owner, tie.other))
    ends.update({sheet.id: len(party) for sheet in party})
    return table.get(Figure, ends.most_common(1)[0][0]) if ends else None


def _rank(view: View, bond: Bond) -> tuple[bool, ...]:
    """Who is drawn when not all can be: the party, those present, and then those with a count."""
    is_counted = any(row.counted for row in bond.rows)
    return not bond.link, not scenes.is_present(view.table, bond.other), not is_counted


def _beyond(view: View, centre: Figure, near: list[Bond]) -> list[tuple[Figure, Bond]]:
    """The ties of those around the centre. Between two characters, they would only crowd it."""
    around = {bond.other.id for bond in near[: tie_layout.WIDE.most]}
    pairs: dict[frozenset[str], list[TieRow]] = defaultdict(list)
    for tie in view.table.where(Tie, lambda tie: tie.owner in around or tie.other in around):
        ends = frozenset((tie.owner, tie.other))
        if centre.id not in ends and (ends in pairs or len(pairs) < _MOST_ON_THE_RIM):
            pairs[ends].append(row_of(view, tie))
    found = []
    for rows in pairs.values():
        one, other = rows[0].owner, rows[0].other
        if not (isinstance(one, Character) and isinstance(other, Character)):
            outward = [row for row in rows if row.owner.id == one.id]
            inward = [row for row in rows if row.owner.id != one.id]
            found.append((one, Bond(other, None, outward, inward)))
    return found


def _edge(view: View, one: Figure, bond: Bond) -> Edge:
    """Words that run against the arrow start with their owner's name."""
    is_outward = bool(bond.link or bond.outward)
    against = f"{bond.other.name}: " if is_outward else ""
    words = [Words(_hx(view, bond))] if bond.link else []
    words += [Words(row.words, row.secret) for row in bond.outward]
    words += [Words(against + row.words, row.secret) for row in bond.inward]
    if bond.link:
        tone = "accent"
    elif all(row.secret for row in bond.rows):
        tone = "private"
    else:
        tone = "warning" if any(row.debtor for row in bond.rows) else ""
    ends = (one.id, bond.other.id) if is_outward else (bond.other.id, one.id)
    return Edge(ends, words, tone, has_arrow=not bond.link)


def _hx(view: View, bond: Bond) -> str:
    return f"{view.rules.hx.name} {signed(bond.link.value)}" if view.rules.hx and bond.link else ""


def _spoken(view: View, bond: Bond) -> str:
    """All of it, for a screen reader, and for a pointer where the edge had to cut it short."""
    told = [
        f"{'Secret. ' * row.secret}{row.owner.name} to {row.other.name}: {row.words}"
        for row in bond.rows
    ]
    return ". ".join(filter(None, [_hx(view, bond), *told]))


def _left_out(drawn: tie_layout.Star, near: list[Bond]) -> list[Bond]:
    shown = {node.key for node in drawn.nodes}
    return [bond for bond in near if bond.other.id not in shown]
