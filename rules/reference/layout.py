"""What a page of the reference is made of. One template draws all of it."""

import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

from rules.typed import folded, plain_signs


@dataclass
class Row:
    name: str
    text: str = ""
    # Of a tier: miss, weak or strong.
    grade: str = ""


@dataclass
class Block:
    """A titled list within an entry: a choice's options, or a group of a kit's."""

    name: str
    hint: str = ""
    rows: list[Row] = field(default_factory=list)
    tiers: list[Row] = field(default_factory=list)


@dataclass
class Entry:
    id: str
    name: str
    text: str = ""
    tagline: str = ""
    facts: list[Row] = field(default_factory=list)
    tiers: list[Row] = field(default_factory=list)
    # A heading row, and then the others.
    grid: list[list[str]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)

    @cached_property
    def searched(self) -> str:
        rows = [*self.facts, *self.tiers, *(r for b in self.blocks for r in (*b.rows, *b.tiers))]
        texts = [self.name, self.tagline, self.text, *(f"{b.name} {b.hint}" for b in self.blocks)]
        return searchable(" ".join([*texts, *(f"{row.name} {row.text}" for row in rows)]))


@dataclass
class Section:
    title: str
    entries: list[Entry]
    text: str = ""
    # Its entries are a line or two each, and share one card.
    brief: bool = False


@dataclass
class Page:
    # A playbook's key, or nothing for the game's own page.
    key: str
    name: str
    text: str
    sections: list[Section]


def searchable(text: str) -> str:
    """Without case, accents or typography. static/js/reference.js does the same."""
    letters = unicodedata.normalize("NFD", plain_signs(folded(text)).replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
