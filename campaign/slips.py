"""A mark made by hand and taken straight off again takes along whatever it set off.

Charge tapped to 12:00 drops a suit to baseline. Erasing that segment a moment later corrects a
slip, and the suit is charged up again. Ten minutes later, it stands for an hour's rest instead.
"""

from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaign.actions import Act
from campaign.models import Entry
from rules.engine import tracks
from rules.engine.change_lines import value_lines
from rules.engine.changes import path_of, take_back, take_back_all
from rules.engine.pieces import Change, Holder, Threat
from rules.engine.table import Table
from rules.engine.values import MC

A_MOMENT = timedelta(minutes=2)
# Sets the value by hand on a table, with all that this sets off.
Setter = Callable[[Table, Any], object]


def take_back_slips(act: Act, holder: Holder, key: str, now: Any, setter: Setter) -> None:
    """`key` names the value that has just been set to `now`, such as `tracks.charge`."""
    table = act.table
    for entry, own in _run_of_marks(act, holder, key):
        if isinstance(holder, Threat):
            _withdraw_segments(act, entry, holder)
        followed = [change for change in _real(entry.changes) if change is not own]
        if not (followed and _sets_off(table, own, followed, own["after"], setter)):
            continue
        if not _sets_off(table, own, followed, now, setter):
            with table.recording() as changes:
                take_back_all(table, followed)
            table.lines += value_lines(table, changes)


def _withdraw_segments(act: Act, entry: Entry, threat: Threat) -> None:
    """The text of a segment that is not reached after all is the MC's secret again."""
    reached = tracks.value(threat, tracks.COUNTDOWN)
    secrets = set(threat.segments[reached:]) - set(threat.segments[:reached])
    lines = [{**line, "audience": MC} if line["text"] in secrets else line for line in entry.lines]
    if lines != entry.lines:
        entry.lines = lines
        entry.save(update_fields=["lines"])


def _run_of_marks(act: Act, holder: Holder, key: str) -> Iterator[tuple[Entry, Change]]:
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
    entries = Entry.objects.filter(
        campaign=act.campaign,
        number__gte=min(suspects),
        touches__contains=[holder.id],
        undone=False,
        undoes=None,
    )
    for entry in entries.order_by("-number"):
        changes = _real(entry.changes)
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
    return any(path_of(change) != path_of(own) for change in _real(after.changes()))


def _real(changes: list[Change]) -> list[Change]:
    """Without the values that were only relied on."""
    return [change for change in changes if change["before"] != change["after"]]
