"""Putting changed values into words after the fact: for an undo, a recap or a changed roll."""

from collections.abc import Callable
from contextlib import suppress

from rules.engine import choices, hx, items, tracks, wounds
from rules.engine.pieces import Change, Holder, Item, Line, Link, Piece, Roll, Sheet, kind_of
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.typed import signed


def value_lines(table: Table, changes: list[Change]) -> list[Line]:
    """A line for each change to a mark, a flag, a stat or Hx."""
    return _lines(table, changes, _value)


def result_lines(table: Table, changes: list[Change]) -> list[Line]:
    """Those, and what else the result of a roll can give: hold, list entries and help."""
    return _lines(table, changes, _result)


def total_change(roller: Holder, before: int, after: int) -> str:
    return f"{roller.name}'s roll: " + f"{before} → {after}".replace("-", "−")


def _lines(table: Table, changes: list[Change], word: Callable[[Table, Change], str]) -> list[Line]:
    lines = []
    for change in changes:
        # Something removed since, or dropped from the rules, goes unmentioned.
        with suppress(Refusal, LookupError):
            if change["before"] != change["after"] and (text := word(table, change)):
                # What was open then may be secret now.
                piece = table.find(Piece, change["subject"])
                secret = table.audience(piece) if piece else ""
                lines.append(Line(text=text, audience=change["audience"] or secret))
    return lines


def _value(table: Table, change: Change) -> str:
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


def _result(table: Table, change: Change) -> str:
    subject, before, after = change["subject"], change["before"], change["after"]
    name, _, key = change["key"].partition(".")
    if name == "holds":
        return choices.hold_change(table, table.get(Sheet, subject), key, before or 0, after or 0)
    if name == "total":
        roller = table.get(Sheet, table.get(Roll, subject).owner)
        return total_change(roller, before, after)
    if not name and kind_of(subject) == Item.kind:
        return items.worded(table, Item(**(before or after)), added=not before)
    return _value(table, change)
