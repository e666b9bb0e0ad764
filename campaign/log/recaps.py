"""What a game session changed, all told."""

from collections import defaultdict

from campaign.drawing.viewing import View
from campaign.models import Entry
from rules.engine.core import change_lines
from rules.engine.state.changes import path_of
from rules.engine.state.pieces import Change, Holder, Piece
from rules.engine.state.table import Table
from rules.typed import plural, tallied

# An entry that changes one of these is worth a line of its own.
_MILESTONES = {"missions_done", "improvements", "abandoned", "retired", "playbook"}


def recap(view: View, session: int) -> list[str]:
    """What concerns the table comes first, and then each character's lines together."""
    entries = Entry.objects.filter(
        campaign=view.campaign, session=session, undone=False, undoes=None, quiet=False
    )
    net: dict[str, Change] = {}
    about: dict[str, list[str]] = defaultdict(list)
    rolls = 0
    for entry in entries.order_by("number"):
        if not view.seat.sees(entry.audience):
            continue
        if "tier" in entry.roll:
            rolls += 1
        if entry.action in ("end-battle", "remove-character"):
            about[""].append(entry.title)
        elif milestone := next(filter(_is_milestone, entry.changes), None):
            about[_whose(view.table, milestone)].append(entry.title)
        for change in entry.changes:
            if view.seat.sees(change["audience"]):
                net.setdefault(path_of(change), change)["after"] = change["after"]
    values = [
        (_whose(view.table, change), line["text"])
        for change in net.values()
        if change["before"] != change["after"]
        for line in change_lines.value_lines(view.table, [change])
        if view.seat.sees(line["audience"])
    ]
    for name, text in sorted(values):
        # A line about a kit names only the kit.
        about[name].append(text if name in text else f"{name} · {text}")
    count = [f"{rolls} {plural('roll', rolls)}"] if rolls else []
    return count + [line for name in sorted(about) for line in tallied(about[name])]


def _is_milestone(change: Change) -> bool:
    changed = change["before"] != change["after"]
    enters_play = change["key"] == "step" and not change["after"]
    return changed and (enters_play or change["key"].partition(".")[0] in _MILESTONES)


def _whose(table: Table, change: Change) -> str:
    """The name of whoever changed, or whose suit, kit or Hx did."""
    piece = table.find(Piece, change["subject"])
    holder = table.find(Holder, piece.owner or piece.id) if piece else None
    return holder.name if holder else ""
