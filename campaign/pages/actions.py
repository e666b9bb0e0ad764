"""Making, renaming, revealing and deleting pages."""

from campaign.actions import slips
from campaign.models import Role
from campaign.pages import notes
from campaign.texts import editing, places
from campaign.texts.wikilinks import key_of
from campaign.writes.registry import MC_ONLY, Act, action, not_yours
from rules.engine.core import questions
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Note
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import EVERYONE, MC, narrowest

MOST_PAGES = 500
# An option needs a key, and everyone's audience is empty.
_TABLE = "table"


def _new(act: Act, title: str = "", readers: str = "") -> Question:
    fields = [questions.name("Title", title), _who_reads(act, readers)]
    return Question("New page", fields)


@action("add-page", asks=_new)
def add_page(act: Act, answers: Answers) -> None:
    table = act.table
    if len(table.where(Note, lambda note: bool(note.name))) >= MOST_PAGES:
        raise Refusal("at-limit", f"A campaign holds at most {MOST_PAGES} pages. Delete one first.")
    author = "" if act.seat.is_mc else act.seat.key
    page = Note(name=answers.text("name"), readers=_readers(answers), author=author)
    _check_title(act, page)
    table.add(page)
    table.headline(Event.WROTE, f"New page: {page.name}", page)
    act.entry.leads_to = notes.address(page)


def _renaming(act: Act, page: str) -> Question:
    name = _page(act, page).name
    return Question(f"Rename “{name}”", [questions.name("Title", name, hint="Links will follow.")])


@action("rename-page", asks=_renaming)
def rename_page(act: Act, page: str, answers: Answers) -> None:
    found = _page(act, page)
    was, found.name = found.name, answers.text("name")
    if found.name != was:
        _check_title(act, found)
        act.table.headline(Event.WROTE, f"Renamed the page “{was}” to “{found.name}”", found)


def _sharing(act: Act, page: str) -> Question:
    found = _page(act, page)
    text = "New readers get the page as it reads now, and none of its earlier versions."
    return Question(found.name, [_who_reads(act, found.readers)], text=text)


@action("share-page", MC_ONLY, asks=_sharing)
def share_page(act: Act, page: str, answers: Answers) -> None:
    _set_readers(act, _page(act, page), _readers(answers))


@action("reveal-page")
def reveal_page(act: Act, page: str) -> None:
    _set_readers(act, _own_page(act, page), EVERYONE)


@action("delete-page")
def delete_page(act: Act, page: str) -> None:
    found = _own_page(act, page)
    act.table.headline(Event.WROTE, f"Deleted the page “{found.name}”", found)
    act.table.remove(found)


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


def _page(act: Act, page_id: str) -> Note:
    if page_id in notes.BOOKS:
        raise Refusal("bad-request", "These notes are always here. Make a new page instead.")
    act.seen.get(Note, page_id)
    return notes.find(act.table, act.seat, page_id)


def _own_page(act: Act, page_id: str) -> Note:
    page = _page(act, page_id)
    if not notes.is_kept_by(page, act.seat):
        raise not_yours(act.table)
    return page


def _check_title(act: Act, page: Note) -> None:
    """Only against what this seat sees, or a refusal would tell of a secret page."""
    seen = act.seen
    others = seen.where(Note, lambda note: bool(note.name) and note.id != page.id)
    books = [notes.blank(act.seat, book) for book in notes.BOOKS]
    for title in (notes.title(seen, note) for note in (*books, *others)):
        if key_of(title) == key_of(page.name):
            raise Refusal("name-taken", f"There is a page called “{title}”. Choose another title.")
    if set(page.name) & set("[]|"):
        raise Refusal("bad-name", "A title cannot have [, ] or |, since links are made of those.")


def _who_reads(act: Act, readers: str) -> Field:
    mc, seat = act.table.rules.words.mc, act.seat
    options = [Option(_TABLE, "The whole table")]
    if seat.is_mc:
        seats = [s for s in act.snapshot.seats.values() if s.key == readers or not s.revoked]
        players = [each for each in seats if each.role == Role.PLAYER]
        options += [Option(MC, "Only me"), *(Option(s.key, f"{s.name} and me") for s in players)]
    else:
        options.append(Option(seat.key, f"The {mc} and me"))
    own = MC if seat.is_mc else seat.key
    chosen = readers if readers in [each.key for each in options] else own if readers else _TABLE
    return questions.pick("readers", "Who reads and writes it", options, [chosen])


def _readers(answers: Answers) -> str:
    chosen = answers.text("readers")
    return EVERYONE if chosen == _TABLE else chosen


def _set_readers(act: Act, page: Note, readers: str) -> None:
    was, page.readers = page.readers, readers
    if readers == was:
        return
    if narrowest([was, readers]) == readers:
        act.table.headline(Event.WROTE, f"Hid the page “{page.name}”", page)
    else:
        act.table.headline(Event.REVEALED, f"Revealed the page “{page.name}”", page)
    if narrowest([was, readers]) != was:
        slips.take_back_reveal(act, page, "readers")
