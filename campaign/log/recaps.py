"""What a game session changed, all told."""

from campaign.log import wording
from campaign.models import Entry
from campaign.viewing import View
from rules.engine.changes import path_of
from rules.engine.pieces import Change

# An entry that changes one of these is worth a line of its own.
_MILESTONES = {"missions_done", "improvements", "abandoned", "retired", "playbook"}


def recap(view: View, session: int) -> list[str]:
    entries = Entry.objects.filter(
        campaign=view.campaign, session=session, undone=False, undoes=None, quiet=False
    )
    net: dict[str, Change] = {}
    events, rolls = [], 0
    for entry in entries.order_by("number"):
        if not view.seat.sees(entry.audience):
            continue
        rolls += "tier" in entry.roll
        if entry.action == "end-battle" or any(
            c["key"].partition(".")[0] in _MILESTONES for c in entry.changes
        ):
            events.append(entry.title)
        for change in entry.changes:
            if view.seat.sees(change["audience"]):
                net.setdefault(path_of(change), change)["after"] = change["after"]
    changed = [change for change in net.values() if change["before"] != change["after"]]
    lines = wording.value_lines(view.table, changed)
    values = sorted(line["text"] for line in lines if view.seat.sees(line["audience"]))
    return [*([f"{rolls} roll{'s' * (rolls > 1)}"] if rolls else []), *events, *values]
