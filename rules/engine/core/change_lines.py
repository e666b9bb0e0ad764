"""Putting changed values into words after the fact: for an undo, a recap or a changed roll."""

from collections.abc import Callable
from contextlib import suppress

from rules.engine.core import tracks
from rules.engine.core.hooks import Hook
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Holder, Line, Piece
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import narrowest
from rules.schema.numbers import Stat

# Words for the changes that it knows, and nothing for the rest.
Wording = Callable[[Table, Change], str]

of_values: Hook[Wording] = Hook()
of_results: Hook[Wording] = Hook()


def value_lines(table: Table, changes: list[Change]) -> list[Line]:
    """A line for each change to a mark, a flag, a stat or a relation."""
    return _lines(table, changes, [*of_values, _on_a_holder])


def result_lines(table: Table, changes: list[Change]) -> list[Line]:
    """Those, and what else the result of a roll can give, such as hold."""
    return _lines(table, changes, [*of_results, *of_values, _on_a_holder])


def _lines(table: Table, changes: list[Change], wordings: list[Wording]) -> list[Line]:
    lines = []
    for change in changes:
        if change["before"] == change["after"]:
            continue
        # Something removed since, or dropped from the rules, goes unmentioned.
        with suppress(Refusal, LookupError):
            if text := next(filter(None, (word(table, change) for word in wordings)), ""):
                # What was open then may be secret now.
                piece = table.find(Piece, change["subject"])
                now = [table.audience(piece, change["key"])] if piece else []
                to = narrowest([change["audience"], *now])
                lines.append(table.line(Event.MARKED, text, change["subject"], to=to))
    return lines


def _on_a_holder(table: Table, change: Change) -> str:
    name, _, key = change["key"].partition(".")
    if name not in ("tracks", "stats", "flags"):
        return ""
    holder = table.get(Holder, change["subject"])
    before, after = change["before"] or 0, change["after"] or 0
    if name == "stats":
        stat = table.rules.stats.get(key) or Stat(name=table.rules.name_of(key))
        return f"{table.name(holder)}: {stat.name} {stat.figure(before)} → {stat.figure(after)}"
    if name == "flags":
        return tracks.flag_change(table, holder, key, bool(after))
    return tracks.worded(table, holder, key, before, after)
