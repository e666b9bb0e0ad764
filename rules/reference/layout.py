"""What a page of the reference is made of. One template draws all of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from rules.searching import fold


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

    @property
    def rows(self) -> list[Row]:
        inset = [row for block in self.blocks for row in (*block.rows, *block.tiers)]
        return [*self.facts, *self.tiers, *inset]

    @property
    def called(self) -> str:
        """Its name, and the kind of thing that it is. What a move rolls is no name for it."""
        return self.name if self.id.startswith("move-") else f"{self.name} {self.tagline}"

    @cached_property
    def searched(self) -> str:
        texts = [self.name, self.tagline, self.text, *(f"{b.name} {b.hint}" for b in self.blocks)]
        texts += [f"{row.name} {row.text}" for row in self.rows]
        return fold(" ".join([*texts, *(cell for line in self.grid for cell in line)]))

    def reword(self, change: Callable[[str], str]) -> None:
        self.name, self.tagline, self.text = map(change, (self.name, self.tagline, self.text))
        for block in self.blocks:
            block.name, block.hint = change(block.name), change(block.hint)
        for row in self.rows:
            row.name, row.text = change(row.name), change(row.text)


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
