"""Notes: the table's, the MC's, a seat's private ones, and those on a character's sheet."""

from campaign.models import Seat
from campaign.texts import editing, places
from campaign.texts.places import Place
from campaign.writes.registry import Act, action, controls
from rules.engine.state.pieces import Character, Note
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC, ONLY

NOTE_LIMIT = 50_000


def blank(seat: Seat, book: str) -> Note:
    """The note that a seat means by `shared`, `mc`, `private` or a character's id."""
    readers = {"shared": EVERYONE, "mc": MC, "private": ONLY + seat.key}
    return Note(readers=readers[book]) if book in readers else Note(owner=book)


def find(table: Table, seat: Seat, book: str) -> Note:
    wanted = blank(seat, book)
    found = table.where(Note, lambda n: (n.owner, n.readers) == (wanted.owner, wanted.readers))
    return found[0] if found else wanted


def title(table: Table, note: Note) -> str:
    if sheet := table.find(Character, note.owner):
        return f"{sheet.name}'s notes"
    names = {EVERYONE: "Shared notes", MC: f"{table.rules.words.mc}'s notes"}
    return names.get(note.readers, "Private notes")


@places.kind("note")
def place_of(table: Table, seat: Seat, book: str) -> Place:
    note = find(table, seat, book)
    return Place(
        name=f"note:{book}",
        key=f"note:{note.owner or note.readers}",
        title=title(table, note),
        piece=note,
        known_by={"owner": note.owner, "readers": note.readers},
        limit=NOTE_LIMIT,
        refusal=_refusal(table, seat, note),
    )


def _refusal(table: Table, seat: Seat, note: Note) -> str:
    mc = table.rules.words.mc
    if note.owner and not controls(table, seat, table.get(Character, note.owner)):
        return f"Only its own player or the {mc} can change that."
    return "" if seat.sees(note.readers) else f"Only the {mc} can write there."


@action("write-note", quiet=True)
def write_note(act: Act, book: str = "shared") -> None:
    """Post `text`, and the `base` that it started from, without an editor."""
    place = places.writable(act.table, act.seat, f"note:{book}")
    if "text" not in act.posted:
        raise Refusal(
            "bad-request",
            "The note's text did not arrive, so nothing was changed. Send it as “text”.",
        )
    editing.merge_posted(act, place)
