"""Notes: the table's, the MC's, a seat's private ones, and those on a character's sheet."""

from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

from campaign.actions import Act, action
from campaign.models import Seat
from campaign.talk.merging import merge
from rules import typed
from rules.engine.pieces import EVERYONE, MC, ONLY, Note, Sheet
from rules.engine.questions import first, within_limit
from rules.engine.refusal import Refusal
from rules.engine.table import Table

NOTE_LIMIT = 50_000
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    # A link defined once and used thousands of times would make a note megabytes long.
    .disable(["image", "reference"])
)


def blank(seat: Seat, book: str) -> Note:
    """The note that a seat means by `shared`, `mc`, `private` or a character's id."""
    readers = {"shared": EVERYONE, "mc": MC, "private": ONLY + seat.key}
    return Note(readers=readers[book]) if book in readers else Note(owner=book)


def find(table: Table, seat: Seat, book: str) -> Note:
    wanted = blank(seat, book)
    found = table.where(Note, lambda n: (n.owner, n.readers) == (wanted.owner, wanted.readers))
    return found[0] if found else wanted


def title(table: Table, note: Note) -> str:
    if sheet := table.find(Sheet, note.owner):
        return f"{sheet.name}'s notes"
    names = {EVERYONE: "Shared notes", MC: f"{table.rules.words.mc}'s notes"}
    return names.get(note.readers, "Private notes")


@action("write-note", quiet=True)
def write_note(act: Act, book: str = "shared") -> None:
    """Posts the text that it started from, so that an edit made meanwhile is merged, not lost."""
    note = find(act.table, act.seat, book)
    if note.owner:
        act.own(Sheet, note.owner)
    if not act.seat.sees(note.readers):
        raise Refusal(f"Only the {act.table.rules.words.mc} can write there.")
    name = title(act.table, note)
    base, text = (typed.lines(first(act.posted, key)) for key in ("base", "text"))
    within_limit(text, name, NOTE_LIMIT)
    merged = within_limit(merge(base[: 2 * NOTE_LIMIT], text, note.text), name, 2 * NOTE_LIMIT)
    if merged != note.text:
        note.text = merged
        act.table.headline(f"Edited: {name}", note.readers)
        if not note.id:
            act.table.add(note)


@lru_cache(maxsize=256)
def as_html(text: str) -> Markup:
    return Markup(nh3.clean(_MARKDOWN.render(text)))
