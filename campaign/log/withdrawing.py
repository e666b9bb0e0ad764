"""An undone entry stays in the log, struck through. What it gave away must not stay readable."""

import re
from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from campaign.models import Entry
from campaign.writes.registry import Act
from rules.engine.core import secrecy
from rules.engine.state.pieces import Change, CustomMove, Line, Piece, Threat, kind_of
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC


def withdraw(act: Act, taken_back: list[Entry]) -> None:
    """Make the MC's again whatever these entries had shown and players may no longer see."""
    undone = [change for entry in taken_back for change in entry.changes]
    table, subjects = act.table, set(_subjects(undone))
    seen = secrecy.visible(table, lambda audience: audience == EVERYONE, is_mc=False)
    secrets = _words(act.snapshot.table(), subjects) | _words(table, subjects)
    # A mark's lines are the texts of its segments, which may have been reworded since.
    marks = [entry for entry in taken_back if entry.action == "mark" and subjects]
    secrets |= {line["text"] for entry in marks for line in entry.lines}
    secrets -= _words(seen, subjects)
    if not secrets:
        return
    names_one = re.compile("|".join(rf"(?<!\w){re.escape(text)}(?!\w)" for text in secrets))

    def withdrawn(line: Line) -> Line:
        is_told = line["audience"] == EVERYONE and names_one.search(line["text"])
        return Line(text=line["text"], audience=MC) if is_told else line

    table.title = table.title and withdrawn(table.title)
    table.lines = [withdrawn(line) for line in table.lines]
    struck = Q(undone=True) | ~Q(undoes=None)
    # Whatever was done to it while it was shown was public only because it was.
    since = Q(number__gte=taken_back[0].number)
    about = sorted(subjects | {change["subject"] for change in undone})
    open_entries = Entry.objects.filter(campaign=act.campaign, audience=EVERYONE)
    for entry in open_entries.filter(struck | since, touches__overlap=about):
        was = entry.audience, entry.lines
        entry.audience = withdrawn(Line(text=entry.title, audience=EVERYONE))["audience"]
        entry.lines = [withdrawn(line) for line in entry.lines]
        if (entry.audience, entry.lines) != was:
            entry.save(update_fields=["audience", "lines"])


def _subjects(changes: list[Change]) -> Iterator[str]:
    """The threats that changed, and the custom moves that were asked for or rolled."""
    for change in changes:
        created: dict[str, Any] = change["after"] if not change["key"] and change["after"] else {}
        move = (created.get("scene") or {}).get("move", "")
        for piece_id in (change["subject"], move):
            if kind_of(piece_id) in (Threat.kind, CustomMove.kind):
                yield piece_id


def _words(table: Table, subjects: set[str]) -> set[str]:
    words = set()
    for piece in (table.find(Piece, subject) for subject in subjects):
        if isinstance(piece, Threat):
            words |= {piece.name, piece.status, *piece.segments}
        elif isinstance(piece, CustomMove):
            words.add(piece.name)
    return words - {""}
