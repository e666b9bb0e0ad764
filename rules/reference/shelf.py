"""A game's reference at an address: the public one, or a campaign's."""

import weakref
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from rules.reference import book
from rules.reference.layout import Entry, Page
from rules.schema.ruleset import Ruleset
from rules.searching import Query, fold

MAX_RESULTS = 40
# Kept for as long as their ruleset is, by its id: a ruleset cannot be hashed.
_pages: dict[int, dict[str, Page]] = {}


@dataclass
class Book:
    rules: Ruleset
    root: str

    @property
    def pages(self) -> dict[str, Page]:
        key = id(self.rules)
        if key not in _pages:
            _pages[key] = book.pages(self.rules)
            weakref.finalize(self.rules, _pages.pop, key, None)
        return _pages[key]

    def address(self, playbook: str = "") -> str:
        return f"{self.root}{quote(playbook)}/" if playbook else self.root

    @property
    def playbooks(self) -> list[tuple[str, str, str]]:
        """The address, name and text of each. One that leaves everything to be typed is last."""
        ordered = list(self.rules.playbooks.items())
        ordered.sort(key=lambda entry: (not entry[1].stat_lines, entry[1].name))
        return [
            (self.address(key), playbook.name, self.pages[key].text) for key, playbook in ordered
        ]


@dataclass
class Found:
    entry: Entry
    accent: str
    # Where it stands, in words and as a link.
    place: str
    address: str


def search(books: Iterable[Book], query: Query) -> list[Found]:
    """The entries that have every word, those that have them in their names first."""
    found: dict[tuple[str, str], Found] = {}
    for each in books:
        for page in each.pages.values():
            address, accent = each.address(page.key), each.rules.accent
            if query.matches(fold(page.name)):
                entry = Entry(f"page-{page.key}", page.name, page.text)
                found[each.root, entry.id] = Found(entry, accent, each.rules.name, address)
            for section in page.sections:
                place, title = f"{page.name} › {section.title}", fold(section.title)
                for entry in section.entries:
                    if query.matches(f"{title} {entry.searched}"):
                        hit = Found(entry, accent, place, f"{address}#{quote(entry.id)}")
                        found.setdefault((each.root, entry.id), hit)

    def rank(hit: Found) -> tuple[bool, ...]:
        exact, named, together = query.rank(hit.entry.name, hit.entry.searched)
        return exact, named, not query.matches(fold(hit.entry.called)), together

    return sorted(found.values(), key=rank)
