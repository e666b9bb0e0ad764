"""An undone entry stays in the log, struck through. What it gave away must not stay readable."""

import re
from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from campaign.actions import Act
from campaign.models import Entry
from rules.engine import secrecy
from rules.engine.pieces import Change, CustomMove, Line, Piece, Threat, kind_of
from rules.engine.table import Table
from rules.engine.values import EVERYONE, MC


def withdraw(act: Act, undone: list[Change]) -> None:
    """Make the MC's again whatever these changes had shown and players may no longer see."""
    table, subjects = act.table, set(_subjects(undone))
    seen = secrecy.visible(table, lambda audience: audience == EVERYONE, is_mc=False)
    secrets = _words(act.snapshot.table(), subjects) | _words(table, subjects)
    secrets -= _words(seen, subjects)
    if not secrets:
        return
    names_one = re.compile("|".join(rf"(?<!\w){re.escape(text)}(?!\w)" for text in secrets))

    def withdrawn(line: Line) -> Line:
        is_told = line["audience"] == EVERYONE and names_one.search(line["text"])
        return Line(text=line["text"], audience=MC) if is_told else line

    table.title = table.title and withdrawn(table.title)
    table.lines = [withdrawn(line) for line in table.lines]
    struck = Entry.objects.filter(Q(undone=True) | ~Q(undoes=None), campaign=act.campaign)
    about = sorted(subjects | {change["subject"] for change in undone})
    for entry in struck.filter(audience=EVERYONE, touches__overlap=about):
        entry.audience = withdrawn(Line(text=entry.title, audience=EVERYONE))["audience"]
        entry.lines = [withdrawn(line) for line in entry.lines]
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
