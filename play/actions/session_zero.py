"""Lines and veils, and the first session's worksheet."""

from campaign.models import Entry
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import first
from rules.engine.running import boundaries, worksheet


@action("add-boundary", undo=Entry.Undo.MC, quiet=True)
def add_boundary(act: Act) -> None:
    """Posts a `line`, `as` a line or a veil. The entry keeps neither who, nor when, nor the key."""
    entry, earlier = act.entry, act.snapshot.log
    entry.seat = entry.actor = entry.key = ""
    entry.created = earlier[0].created if earlier else act.campaign.created
    is_veil = first(act.posted, "as") == "veil"
    boundaries.add(act.table, first(act.posted, "line"), is_veil=is_veil)


# Nobody could be let to remove only their own without its being known whose each is.
action("remove-boundary", MC_ONLY)(boundaries.remove)


@action("jot", MC_ONLY, quiet=True)
def jot(act: Act) -> None:
    worksheet.jot(act.table, first(act.posted, "line"))


action("tick-checklist", MC_ONLY, quiet=True)(worksheet.tick)
action("edit-jotting", MC_ONLY, asks=worksheet.editing)(worksheet.edit)
action("threat-from-worksheet", MC_ONLY, asks=worksheet.making_a_threat)(worksheet.make_threat)
action("front-from-worksheet", MC_ONLY, asks=worksheet.making_a_front)(worksheet.make_front)
