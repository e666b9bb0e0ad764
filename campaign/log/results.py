"""The roll that an entry shows. Help, boosts and their undoing rewrite it in place."""

import re
from copy import copy
from typing import Any

from campaign.models import Entry
from rules.engine.moves import totals
from rules.engine.state.pieces import Change, Roll
from rules.engine.state.table import Table

_SHOWN_FIELDS = {"modifiers", "extra_die", "shifts", "total", "tier", "grade", "text"}


def shown(roll: Roll) -> dict[str, Any]:
    moved = "; ".join(shifts_of(roll))
    return {
        "working": totals.working(roll),
        "physical": roll.physical,
        "total": roll.total,
        "tier": roll.tier,
        "grade": roll.grade,
        "text": f"{roll.text} ({moved}.)" if moved else roll.text,
    }


def shifts_of(roll: Roll) -> list[str]:
    return [f"{name} moves it {'up' if by > 0 else 'down'}" for name, by in totals.shifts(roll)]


def summed(result: dict[str, Any]) -> str:
    """An entry's sum in words: "4 + 4 + 2 cool = 10"."""
    if re.fullmatch(r"\d+ no roll needed", result["working"]):
        return f"No roll needed: it counts as {result['total']}"
    total = str(result["total"]).replace("-", "−")
    return f"{result['working']} = {total}" + (", physical dice" if result.get("physical") else "")


def amend(campaign_id: int, table: Table, changes: list[Change], log: list[Entry]) -> list[Entry]:
    """Rewrite the entries of the rolls that these changes touched. Gives the running log anew."""
    subjects = {change["subject"] for change in changes if change["key"] in _SHOWN_FIELDS}
    rolls = filter(None, (table.find(Roll, subject) for subject in subjects))
    # An entry has one throw of the dice at most. A result without dice may share its entry.
    results = {roll.entry: shown(roll) for roll in rolls if roll.dice}
    if not results:
        return log
    for number, result in results.items():
        Entry.objects.filter(campaign=campaign_id, number=number).update(roll=result)
    return [_showing(e, results[e.number]) if e.number in results else e for e in log]


def _showing(entry: Entry, result: dict[str, Any]) -> Entry:
    """A copy, since older snapshots share the entry."""
    amended = copy(entry)
    amended.roll = result
    vars(amended).pop("digest", None)
    return amended
