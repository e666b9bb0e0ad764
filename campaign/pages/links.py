"""Where a `[[link]]` leads, and what links to something.

Every table here is one that a seat sees, so a secret and something that does not exist are alike.
"""

from collections.abc import Iterator
from functools import cached_property

from campaign.pages import notes
from campaign.texts import wikilinks
from campaign.texts.wikilinks import Link, key_of
from rules.engine.state.pieces import Alias, Character, Note, Piece, Threat, serial_of
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC

Target = Character | Threat | Note
Source = Threat | Note


def name_of(table: Table, target: Target) -> str:
    return notes.title(table, target) if isinstance(target, Note) else target.name


def address(target: Target) -> str:
    return notes.address(target) if isinstance(target, Note) else f"?person={target.id}"


def readers_of(piece: Piece) -> str:
    """Who knows its name, and may read what is written on it."""
    if isinstance(piece, Threat):
        return EVERYONE if piece.is_known else MC
    return piece.audience()


def text_of(source: Source) -> str:
    return source.text if isinstance(source, Note) else source.page


def sources(table: Table) -> Iterator[Source]:
    yield from table.all(Note)
    yield from table.all(Threat)


class Links:
    def __init__(self, table: Table) -> None:
        self.table = table

    @classmethod
    def of(cls, table: Table) -> "Links":
        """Worked out once for all the panels of a page."""
        return table.worked_out("links", lambda: cls(table)._read())

    def _read(self) -> "Links":
        _ = self.named, self._aliases
        return self

    @cached_property
    def targets(self) -> dict[str, Target]:
        table = self.table
        found: list[Target] = [
            *table.where(Character, lambda sheet: not sheet.step),
            *table.all(Threat),
            *table.where(Note, lambda note: not note.owner),
        ]
        return {each.id: each for each in sorted(found, key=_precedence)}

    @cached_property
    def named(self) -> dict[str, Target]:
        found = {key_of(name_of(self.table, t)): t for t in reversed(self.targets.values())}
        # They are there before anyone has written in them.
        return {key_of(notes.title(self.table, Note())): Note()} | found

    @cached_property
    def _aliases(self) -> dict[str, list[Alias]]:
        found: dict[str, list[Alias]] = {}
        for alias in self.table.where(Alias, lambda alias: alias.target in self.targets):
            found.setdefault(key_of(alias.name), []).append(alias)
        return found

    def kept_for(self, key: str, source_id: str) -> Alias | None:
        """What this text linked to by that name, before that was renamed."""
        return next((a for a in self._aliases.get(key, []) if source_id in a.texts), None)

    def target(self, key: str, source_id: str = "") -> Target | None:
        if kept := self.kept_for(key, source_id):
            return self.targets[kept.target]
        if key in self.named or key not in self._aliases:
            return self.named.get(key)
        # Typed from memory, or offline while the name changed.
        return self.targets[self._aliases[key][-1].target]

    def words(self, link: Link, target: Target) -> str:
        """As they were typed, unless that name is out of date."""
        name = name_of(self.table, target)
        return link.words or (link.name if link.key == key_of(name) else name)

    def leading_to(self, target: Target) -> list[Source]:
        keys = {key_of(name_of(self.table, target))}
        keys |= {k for k, same in self._aliases.items() if any(a.target == target.id for a in same)}

        def leads_there(source: Source) -> bool:
            used = keys & wikilinks.keys_in(text_of(source))
            return any((to := self.target(key, source.id)) and to.id == target.id for key in used)

        found = [each for each in sources(self.table) if each.id != target.id and leads_there(each)]
        return sorted(found, key=lambda source: key_of(name_of(self.table, source)))


def _precedence(target: Target) -> tuple[bool, int]:
    """Of two with one name, the one that everyone knows comes first, and then the older."""
    return readers_of(target) != EVERYONE, serial_of(target.id)
