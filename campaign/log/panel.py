"""The running log."""

from markupsafe import Markup

from campaign.models import Entry
from campaign.panels import LOG, Context, panel, template
from campaign.viewing import View


def drawn(entry: Entry, view: View) -> Markup:
    """Every tap redraws the log for every seat, so an entry keeps the ways it has been drawn."""
    lines, undo = entry.lines_for(view.seat), entry.undoable_by(view.seat)
    kept: dict[object, Markup] = vars(entry).setdefault("drawn", {})
    key = undo, *lines
    if key not in kept:
        kept[key] = Markup(template("parts/entry.html").render(entry=entry, lines=lines, undo=undo))
    return kept[key]


@panel("log", "parts/log.html", LOG)
def running_log(view: View) -> Context:
    sessions: dict[int, list[Markup]] = {}
    for entry in view.log:
        sessions.setdefault(entry.session, []).append(drawn(entry, view))
    return {"sessions": sessions}
