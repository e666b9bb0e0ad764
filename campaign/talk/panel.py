from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.talk import notes

_HINTS = {
    "shared": "Everyone reads and writes these.",
    "mc": "Only you see these.",
    "private": "No other screen shows these. Only an export of the whole campaign holds them.",
}


@panel("note", "parts/note.html")
def note(view: View, book: str) -> Context:
    return {
        "place": notes.place_of(view.table, view.seat, book),
        "hint": _HINTS.get(book, "Everyone at the table can read these."),
    }
