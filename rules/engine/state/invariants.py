"""What must hold of every table. The write path commits nothing that would break it."""

from collections.abc import Iterable
from itertools import permutations

from rules.engine.state.pieces import (
    PASSING,
    Battle,
    Change,
    Fighter,
    HxLink,
    Kit,
    Pin,
    Threat,
    Tie,
    Walkingsuit,
    kind_of,
)
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import LIMITS, WHEN_FULL, Table
from rules.typed import folded

_DANGLING = "something that it needs is gone"
# The invariants read only these fields, and which pieces there are.
_READ = {"name", "step", "retired", "kit", "owner", "front", "place", "readers"}
_READ |= {"length", "tracks.countdown", "hidden"}


def check(before: Table, after: Table, changes: list[Change]) -> None:
    """Refuse changes that break what held before them."""
    reason = ""
    if could_break(changes):
        reason = _broken(after)
        reason = "" if reason and _broken(before) else reason
    elif after.orphan(change["subject"] for change in changes if not change["key"]):
        reason = _DANGLING
    if reason:
        raise Refusal("invariant", f"That cannot be done, because {reason}.")


def could_break(changes: list[Change]) -> bool:
    """Most taps touch nothing that an invariant reads."""
    return any(map(_is_structural, changes))


def _is_structural(change: Change) -> bool:
    if kind_of(change["subject"]) in PASSING:
        return False
    return not change["key"] or change["key"] in _READ


def _broken(table: Table) -> str:
    return _DANGLING if table.orphan() else clash(table)


def clash(table: Table) -> str:
    """What is wrong with the table as it stands, if anything. It names nothing secret."""
    table = table.reading()
    party, kits = table.party(), table.rules.kits
    single_kits = table.where(Kit, lambda gear: gear.kit in kits and not kits[gear.kit].several)
    if len(table.all(Battle)) > 1:
        return "another battle is under way"
    if _repeats(fighter.owner for fighter in table.all(Fighter)):
        return "someone would be in the battle twice"
    if _repeats(suit.owner for suit in table.all(Walkingsuit)):
        return "someone would have two suits"
    if _repeats((gear.owner, gear.kit) for gear in single_kits):
        return "someone would have the same kit twice"
    rules = table.rules
    counted = table.where(Tie, lambda t: bool(t.relation) and not rules.counts_ties(t.relation))
    if _repeats(tie.slot for tie in counted):
        return "two people would have the same tie twice"
    if _repeats((pin.owner, pin.figure, pin.hidden) for pin in table.all(Pin)):
        return "someone would be pinned twice on one map"
    if _repeats(folded(sheet.name) for sheet in party):
        return "two characters would share a name"
    if table.where(Threat, lambda threat: threat.tracks.get("countdown", 0) > threat.length):
        return "a countdown would be marked past its end"
    for kind, most in LIMITS.items():
        if len(table.pieces().get(kind, ())) > most:
            return f"the campaign would hold more than {most:,} {WHEN_FULL[kind][0]}"
    linked = {(link.owner, link.other) for link in table.all(HxLink)}
    if table.rules.hx and any((a.id, b.id) not in linked for a, b in permutations(party, 2)):
        return "someone has joined since, and they have no Hx with each other"
    return ""


def _repeats(values: Iterable[object]) -> bool:
    listed = list(values)
    return len(set(listed)) < len(listed)
