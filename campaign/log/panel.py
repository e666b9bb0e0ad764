"""The running log."""

from markupsafe import Markup

from campaign.drawing.panels import Context, panel, template
from campaign.drawing.viewing import View
from campaign.log import results
from campaign.models import Entry


def drawn(entry: Entry, view: View) -> Markup:
    """Every tap redraws the log for every seat, so an entry keeps the ways it has been drawn."""
    seat = view.seat
    kept: dict[object, Markup] = vars(entry).setdefault("drawn", {})
    if seat.key not in kept:
        lines, undo = entry.lines_for(seat), entry.undoable_by(seat)
        look = undo, *lines
        if look not in kept:
            summed = results.summed(entry.roll) if entry.roll else ""
            page = template("parts/entry.html")
            html = page.render(entry=entry, lines=lines, undo=undo, sum=summed)
            kept[look] = Markup(html)
        kept[seat.key] = kept[look]
    return kept[seat.key]


@panel("log", "parts/log.html")
def running_log(view: View) -> Context:
    sessions: dict[int, list[Markup]] = {}
    for entry in view.log:
        sessions.setdefault(entry.session, []).append(drawn(entry, view))
    return {"sessions": sessions}
