"""Putting changed values into words after the fact, for an undo or a recap."""

from contextlib import suppress

from rules.engine import hx, tracks, wounds
from rules.engine.pieces import Change, Holder, Line, Link, Piece, Sheet
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.typed import signed


def value_lines(table: Table, changes: list[Change]) -> list[Line]:
    lines = []
    for change in changes:
        # Something removed since, or dropped from the rules, goes unmentioned.
        with suppress(Refusal, LookupError):
            if text := _worded(table, change):
                # What was open then may be secret now.
                secret = table.audience(table.get(Piece, change["subject"]))
                lines.append(Line(text=text, audience=change["audience"] or secret))
    return lines


def _worded(table: Table, change: Change) -> str:
    name, _, key = change["key"].partition(".")
    before, after = change["before"] or 0, change["after"] or 0
    if name == "value":
        link = table.get(Link, change["subject"])
        owner, other = table.get(Sheet, link.owner), table.get(Sheet, link.other)
        return hx.worded(owner, other, before, after)
    if name not in ("tracks", "stats", "flags"):
        return ""
    holder = table.get(Holder, change["subject"])
    if name == "stats":
        stat = table.rules.name_of(key)
        return f"{table.name(holder)}: {stat} {signed(before)} → {signed(after)}"
    if name == "flags":
        return tracks.flag_change(table, holder, key, bool(after))
    ladder_key, wound, level = key.partition(":")
    if wound:
        return wounds.worded(holder, table.rules.ladders[ladder_key], level, after - before)
    return tracks.worded(table, holder, key, before, after)
