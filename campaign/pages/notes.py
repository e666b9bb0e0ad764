"""Where pages are kept. Every table, MC, seat and sheet has one from the start: its book."""

from campaign.models import Seat
from campaign.texts import places
from campaign.texts.places import Place
from campaign.writes.registry import controls, not_yours
from rules.engine.state.pieces import Character, Note, kind_of
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC, ONLY

NOTE_LIMIT = 50_000
BOOKS = ("shared", "mc", "private")


def blank(seat: Seat, book: str) -> Note:
    """The note that a seat means by `shared`, `mc`, `private` or a character's id."""
    readers = {"shared": EVERYONE, "mc": MC, "private": ONLY + seat.key}
    return Note(readers=readers[book]) if book in readers else Note(owner=book)


def find(table: Table, seat: Seat, book: str) -> Note:
    """A book, or a titled page by its id."""
    if kind_of(book) == Note.kind:
        page = table.find(Note, book)
        # A secret gets the same answer as something that does not exist.
        return table.get(Note, book if page and page.name and seat.sees(page.readers) else "")
    wanted = blank(seat, book)
    owned = table.of(Note, wanted.owner)
    return next((n for n in owned if not n.name and n.readers == wanted.readers), wanted)


def book_of(note: Note) -> str:
    """What `find` finds it by, for a seat that may see it."""
    if note.owner or note.name:
        return note.owner or note.id
    return {EVERYONE: "shared", MC: "mc"}.get(note.readers, "private")


def is_kept_by(page: Note, seat: Seat) -> bool:
    """Every reader writes on a page. Only these may delete it, or say who reads it."""
    return seat.is_mc or page.author == seat.key


def address(note: Note) -> str:
    if note.owner:
        return f"?character={note.owner}"
    return f"?tab=world&part=journal&page={book_of(note)}&person="


def title(table: Table, note: Note) -> str:
    if sheet := table.find(Character, note.owner):
        return f"{sheet.name}'s notes"
    names = {EVERYONE: "Shared notes", MC: f"{table.rules.words.mc}'s notes"}
    return note.name or names.get(note.readers, "Private notes")


@places.kind("note")
def place_of(table: Table, seat: Seat, book: str) -> Place:
    note = find(table, seat, book)
    as_a_book = {"owner": note.owner, "readers": note.readers, "name": ""}
    return Place(
        name=f"note:{book}",
        key=f"note:{note.id if note.name else note.owner or note.readers}",
        title=title(table, note),
        piece=note,
        known_by={} if note.name else as_a_book,
        limit=NOTE_LIMIT,
        refusal=_refusal(table, seat, note),
    )


def _refusal(table: Table, seat: Seat, note: Note) -> str:
    mc = table.rules.words.mc
    if note.owner and not controls(table, seat, table.get(Character, note.owner)):
        return not_yours(table).message
    return "" if seat.sees(note.readers) else f"Only the {mc} can write there."
