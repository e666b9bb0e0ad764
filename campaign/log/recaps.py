"""What a game session changed, all told."""

from campaign.log import wording
from campaign.models import Entry
from campaign.viewing import View
from rules.engine.changes import path_of
from rules.engine.pieces import Change
from rules.typed import plural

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
        if "tier" in entry.roll:
            rolls += 1
        if _is_milestone(entry):
            events.append(entry.title)
        for change in entry.changes:
            if view.seat.sees(change["audience"]):
                net.setdefault(path_of(change), change)["after"] = change["after"]
    changed = [change for change in net.values() if change["before"] != change["after"]]
    lines = wording.value_lines(view.table, changed)
    values = sorted(line["text"] for line in lines if view.seat.sees(line["audience"]))
    if rolls:
        events.insert(0, f"{rolls} {plural('roll', rolls)}")
    return events + values


def _is_milestone(entry: Entry) -> bool:
    changed = {change["key"].partition(".")[0] for change in entry.changes}
    return entry.action == "end-battle" or bool(changed & _MILESTONES)
