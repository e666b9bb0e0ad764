"""The Journal's list, an open page, and what links to something."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from campaign.drawing.markup import to
from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.pages import links, notes
from campaign.pages.links import Links
from campaign.talk import names
from campaign.texts.wikilinks import Link, key_of
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.state.pieces import Note
from rules.engine.state.values import EVERYONE, MC, ONLY, seats_in

_HINTS = {
    "shared": "Everyone reads and writes these.",
    "mc": "Only you see these.",
    "private": "No other screen shows these. Only an export of the whole campaign holds them.",
}
_LINK = Markup('<a class="{}" href="{}" data-goes>{}</a>')
_NO_PAGE = Markup(
    '<button type="button" class="no-page" data-ask="{}" title="Make this page">{}</button>'
)


class Listed(NamedTuple):
    title: str
    address: str
    is_secret: bool
    # A sheet is another page, and everything else opens within this one.
    is_sheet: bool = False


def link_drawer(view: View, source: links.Source) -> Callable[[Link], Markup]:
    """Nothing is read until there is a link, so a text with none is not redrawn for a name."""

    def draw(link: Link) -> Markup:
        known = Links.of(view.table)
        target = known.target(link.key, source.id)
        if target is None:
            offer = to("add-page", title=link.name, readers=links.readers_of(source))
            return _NO_PAGE.format(offer, link.words or link.name)
        look = "secret" if links.readers_of(target) == MC else ""
        return _LINK.format(look, links.address(target), known.words(link, target))

    return draw


@names.sources.register
def _titles(view: View) -> Iterator[names.Name]:
    titled = view.table.where(Note, lambda note: bool(note.name))
    for each in sorted(titled, key=lambda note: note.readers != EVERYONE):
        yield names.Name(each.name, notes.address(each), secret=each.readers == MC)


@panel("note", "texts/note.html")
def note(view: View, book: str) -> Context:
    found = notes.find(view.table, view.seat, book)
    return {
        "place": notes.place_of(view.table, view.seat, book),
        "hint": _HINTS.get(book, "Everyone at the table can read these."),
        "draw_link": link_drawer(view, found),
    }


@panel("pages", "journal/pages.html", later_for=AT_THE_TABLE)
def pages(view: View) -> Context:
    # The MC's screens never offered private notes, but an MC who has some keeps them.
    found = view.table.where(Note, lambda n: bool(n.name) or _is_the_mcs_private(view, n))
    shelves: dict[str, list[tuple[str, Listed]]] = {}
    for page in sorted(found, key=lambda n: (n.readers, key_of(notes.title(view.table, n)))):
        shelf = shelves.setdefault(for_whom(view, page), [])
        shelf.append((notes.book_of(page), _listed(view, page)))
    return {"shelves": shelves}


@panel("page", "journal/page.html", later_for=AT_THE_TABLE)
def page(view: View, book: str = "shared") -> Context:
    if book in ("shared", "mc" if view.is_mc else "private", "sessions"):
        # The notes stand in the page itself, to open with no line. The timeline is a panel apart.
        return {"book": book, "page": None, "is_gone": False}
    found = view.table.find(Note, book)
    if book == "private":
        found = notes.find(view.table, view.seat, book)
    if found is None or found.owner or notes.book_of(found) != book:
        return {"book": book, "page": None, "is_gone": True}
    return {
        "book": book,
        "page": found,
        "is_gone": False,
        "place": notes.place_of(view.table, view.seat, book),
        "for_whom": for_whom(view, found),
        "is_kept": notes.is_kept_by(found, view.seat),
        "draw_link": link_drawer(view, found),
    }


@panel("backlinks", "journal/backlinks.html")
def backlinks(view: View, about: str) -> Context:
    table = view.table
    known = Links.of(table)
    is_book = about in notes.BOOKS
    target = notes.find(table, view.seat, about) if is_book else known.targets.get(about)
    return {"sources": [_listed(view, each) for each in known.leading_to(target)] if target else []}


def _listed(view: View, source: links.Source) -> Listed:
    title = links.name_of(view.table, source)
    return Listed(title, links.address(source), links.readers_of(source) == MC, bool(source.owner))


def _is_the_mcs_private(view: View, note: Note) -> bool:
    return view.is_mc and bool(note.text) and notes.book_of(note) == "private"


def for_whom(view: View, page: Note) -> str:
    if page.readers == EVERYONE:
        return "The whole table"
    if page.readers.startswith(ONLY):
        return "Only you"
    if not view.is_mc:
        return f"You and the {view.rules.words.mc}"
    seats = view.snapshot.seats
    others = [seats[key].name for key in seats_in(page.readers)]
    return f"{', '.join(others)} and you" if others else "Only you"
