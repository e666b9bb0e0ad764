"""Where a game session left each value, all told."""

from collections import Counter

from campaign.drawing.viewing import View
from campaign.models import Entry
from campaign.recaps import moments
from campaign.recaps.moments import Kind, Moment
from rules.engine.core import change_lines, clocks, tracks
from rules.engine.relations import counts
from rules.engine.state.changes import path_of
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder, Piece, Relation, Tie, kind_of
from rules.engine.state.table import Table
from rules.typed import plural


def of(view: View, entries: list[Entry]) -> list[Moment]:
    """Each holder's lines together, in the order that the holders first came up."""
    is_open = set(_lines(view.for_the_group, entries))
    return [
        Moment(Kind.OTHER, [text], secret=text not in is_open) for text in _lines(view, entries)
    ]


def _lines(view: View, entries: list[Entry]) -> list[str]:
    table = view.table
    net: dict[str, Change] = {}
    # How often each value fell because it had paid off.
    paid_off: Counter[str] = Counter()
    for entry in entries:
        for change in entry.changes:
            # Ties are told among the moments.
            if view.seat.sees(change["audience"]) and kind_of(change["subject"]) != Tie.kind:
                net.setdefault(path_of(change), change.copy())["after"] = change["after"]
                paid_off[path_of(change)] += _pays_off(table, entry, change)
    by_holder: dict[str, list[str]] = {}
    for path, change in net.items():
        name = _whose(table, change["subject"])
        for text in _worded(view, change, paid_off[path]):
            # A line about a kit names only the kit.
            by_holder.setdefault(name, []).append(text if name in text else f"{name} · {text}")
    rolls = sum("tier" in entry.roll and view.seat.sees(entry.audience) for entry in entries)
    count = [f"{rolls} {plural('roll', rolls)}"] if rolls else []
    return count + [text for texts in by_holder.values() for text in texts]


def _pays_off(table: Table, entry: Entry, change: Change) -> bool:
    subject, key = change["subject"], change["key"]
    if key == "value" and (relation := table.find(Relation, subject)):
        return moments.is_reset(table, entry, change, relation)
    spec = table.rules.tracks.get(key.removeprefix("tracks."))
    if not (spec and table.find(Character, subject)) or spec.shape == "countdown":
        return False
    bought = entry.event == Event.IMPROVED and subject in entry.about
    earned = spec.shape == "boxes" and subject in map(moments.earns_improvement, entry.changes)
    return (bought or earned) and (change["after"] or 0) < (change["before"] or 0)


def _worded(view: View, change: Change, paid_off: int) -> list[str]:
    table, now = view.table, change["after"] or 0
    if not paid_off:
        lines = change_lines.value_lines(table, [change])
        return [line["text"] for line in lines if view.seat.sees(line["audience"])]
    if relation := table.find(Relation, change["subject"]):
        rules = counts.rules_of(table, relation)
        owner, other = table.get(Holder, relation.owner), table.get(Holder, relation.other)
        times = f" {paid_off} times" if paid_off > 1 else ""
        ending = f"reset{times}, and ended at {counts.figure(table, relation, now)}"
        return [f"{owner.name}: {rules.name} {rules.toward} {other.name} {ending}"]
    sheet, key = table.get(Holder, change["subject"]), change["key"].removeprefix("tracks.")
    gained = f"{paid_off} improvements" if paid_off > 1 else "an improvement"
    left = clocks.reading(tracks.spec_of(table, sheet, key), now)
    return [f"{tracks.label(table, sheet, key)} earned {gained}, and ended at {left}"]


def _whose(table: Table, subject: str) -> str:
    """Its name, or that of whoever owns it."""
    piece = table.find(Piece, subject)
    holder = table.find(Holder, piece.owner or piece.id) if piece else None
    return holder.name if holder else ""
