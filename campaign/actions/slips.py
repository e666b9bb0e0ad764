"""A mark made by hand and taken straight off again takes along whatever it set off.

Charge tapped to 12:00 drops a suit to baseline. Erasing that segment a moment later corrects a
slip, and the suit is charged up again. Ten minutes later, it stands for an hour's rest instead.
"""

from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

from django.utils import timezone

from campaign.log import withdrawing
from campaign.models import Entry
from campaign.writes.registry import Act
from rules.engine.core import tracks
from rules.engine.core.change_lines import value_lines
from rules.engine.state.changes import path_of, real, take_back, take_back_all
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Holder, Piece, Threat
from rules.engine.state.table import Table
from rules.engine.state.values import MC, narrowest

A_MOMENT = timedelta(minutes=2)
# More entries than a table makes in that time.
_RECENT = 200
# Sets the value by hand on a table, with all that this sets off.
Setter = Callable[[Table, Any], object]


def take_back_slips(act: Act, holder: Holder, key: str, now: Any, setter: Setter) -> None:
    """`key` names the value that has just been set to `now`, such as `tracks.charge`."""
    table = act.table
    for entry, own in _run_of_marks(act, holder, key):
        if isinstance(holder, Threat):
            _withdraw_segments(act, entry, holder)
        followed = [change for change in real(entry.changes) if change is not own]
        if not (followed and _sets_off(table, own, followed, own["after"], setter)):
            continue
        if not _sets_off(table, own, followed, now, setter):
            with table.recording() as changes:
                take_back_all(table, followed)
            table.lines += value_lines(table, changes)


def take_back_reset(act: Act, piece: Piece, key: str) -> bool:
    """Take back the last mark whole, if it filled this value and so reset it.

    A fifth box of experience empties the track, which leaves nothing there to erase.
    """
    for entry, own in islice(_run_of_marks(act, piece, key), 1):
        was_reset = abs(own["after"] or 0) < abs(own["before"] or 0)
        earned = any(change["subject"] != piece.id for change in real(entry.changes))
        with act.table.recording() as changes:
            taken_back = was_reset and earned and take_back_all(act.table, entry.changes)
        if taken_back:
            act.table.headline(Event.UNDID, f"Took back a slip: {entry.title}", piece)
            act.table.lines += value_lines(act.table, changes)
            return True
    return False


def take_back_reveal(act: Act, piece: Piece, key: str = "visibility") -> None:
    """For what has just been hidden by `key`: if showing it was a slip, the log forgets it too."""
    since = timezone.now() - A_MOMENT
    if not any(entry.created > since for entry in act.snapshot.log):
        return
    recent = Entry.objects.filter(campaign=act.campaign, number__gt=act.campaign.version - _RECENT)
    for entry in recent.filter(touches__contains=[f"{piece.id}/{key}"], created__gt=since):
        if any(c["key"] == key and _shows(c) for c in entry.changes):
            withdrawing.withdraw(act, [entry])


def _shows(change: Change) -> bool:
    if change["key"] == "readers":
        return bool(narrowest([change["before"], change["after"]]) != change["after"])
    return change["before"] in ("hidden", True)


def _withdraw_segments(act: Act, entry: Entry, threat: Threat) -> None:
    """The words of a segment that is not reached after all are the MC's secret again."""
    reached = tracks.value(threat, tracks.COUNTDOWN)
    lines = [
        {**line, "audience": MC} if line.get("segment", 0) > reached else line
        for line in entry.lines
    ]
    if lines != entry.lines:
        entry.lines = lines
        entry.save(update_fields=["lines"])


def _run_of_marks(act: Act, holder: Piece, key: str) -> Iterator[tuple[Entry, Change]]:
    """The latest changes by hand to this value, if nothing else has happened to its holder."""
    since = timezone.now() - A_MOMENT
    # A mark that set nothing off has only a title, so most taps need no query.
    suspects = [
        entry.number
        for entry in act.snapshot.log
        if entry.action == act.entry.action and entry.lines and entry.created > since
    ]
    if not suspects:
        return
    entries = Entry.objects.standing().filter(
        campaign=act.campaign, number__gte=min(suspects), touches__contains=[holder.id]
    )
    for entry in entries.order_by("-number"):
        changes = real(entry.changes)
        own = next((c for c in changes if (c["subject"], c["key"]) == (holder.id, key)), None)
        if own is None or entry.action != act.entry.action:
            return
        yield entry, own


def _sets_off(table: Table, own: Change, followed: list[Change], to: Any, setter: Setter) -> bool:
    """Had that mark set the value to this, would anything have followed?"""
    before = table.trial()
    if not take_back_all(before, followed):
        return False
    take_back(before, own)
    after = before.trial()
    setter(after, to)
    return any(path_of(change) != path_of(own) for change in real(after.changes()))
