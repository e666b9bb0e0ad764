from campaign.panels import Context, panel
from campaign.talk import notes
from campaign.viewing import View
from rules.engine.pieces import Sheet


@panel("note", "parts/note.html")
def note(view: View, book: str) -> Context:
    found, sheet = notes.find(view.table, view.seat, book), view.table.find(Sheet, book)
    hints = {
        "shared": "Everyone reads and writes these.",
        "mc": "Only you see these.",
        "private": "No other screen shows these. Only an export of the whole campaign holds them.",
    }
    return {
        "book": book,
        "note": found,
        "title": notes.title(view.table, found),
        "hint": hints.get(book, "Everyone at the table can read these."),
        "editable": sheet is None or view.controls(sheet),
    }
