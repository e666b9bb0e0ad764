"""What the names in an expression stand for, on one character's sheet."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from rules.engine.core import derived, relations
from rules.engine.figures import forms
from rules.engine.state.pieces import Character, Item, Threat
from rules.engine.state.table import Die
from rules.expressions.tree import Dice
from rules.schema.ruleset import Ruleset
from rules.typed import folded

if TYPE_CHECKING:
    from rules.engine.core.profile import Profile

# How to read each of the columns that `references.COLUMNS` names.
COLUMNS: dict[str, Callable[[Ruleset, Item], int]] = {"number": lambda rules, item: item.number}


class SheetScope:
    def __init__(
        self,
        profile: "Profile",
        read: Callable[[str], int],
        given: Mapping[str, int] | None = None,
        die: Die | None = None,
    ) -> None:
        """`given` are answers, which outrank the sheet. With no die, every die shows 1."""
        self.profile = profile
        self._read = read
        self._given = given or {}
        self._die = die
        self._thrown: dict[Dice, list[int]] = {}

    def value(self, name: str) -> int:
        return self._given[name] if name in self._given else self._read(name)

    def has(self, key: str) -> bool:
        return self.profile.has(key)

    def count(self, list_key: str, named: str) -> int:
        profile = self.profile
        if profile.rules.counts_kits(list_key):
            held = [gear for gear in profile.kits if gear.kit == list_key and profile.sheet]
            return sum(not named or named in derived.kit_marks(profile.rules, g) for g in held)
        if list_key not in profile.rules.lists:
            return relations.with_anyone(profile.table, list_key, profile.holder.id)
        return sum(not named or folded(item.name) == named for item in self._items(list_key))

    def total(self, list_key: str, column: str) -> int:
        read = COLUMNS[column or "number"]
        return sum(read(self.profile.rules, item) for item in self._items(list_key))

    def _items(self, list_key: str) -> list[Item]:
        profile, table = self.profile, self.profile.table
        if profile.rules.lists[list_key].holder == "table":
            held = table.of(Item, table.game.id)
        else:
            # An NPC's gear is secret, and rules are played in the open.
            held = profile.items if profile.sheet else []
        return [item for item in held if item.group == list_key]

    def look_up(self, lookup: str, number: int) -> int:
        rows = self.profile.rules.lookups[lookup]
        return rows[max((start for start in rows if start <= number), default=min(rows))]

    def faces(self, dice: Dice, count: int, sides: int) -> list[int]:
        if dice not in self._thrown:
            self._thrown[dice] = [self._die(sides) if self._die else 1 for _ in range(count)]
        return self._thrown[dice]

    def target(self) -> "SheetScope | None":
        mine, target = self.profile, self.profile.target
        if target is None:
            return None
        theirs = mine.of(target)

        def read(name: str) -> int:
            if name in mine.rules.every_relation:
                return relations.number(mine.table, name, target.id, mine.holder.id)
            if isinstance(target, Threat):
                return forms.open_number(mine.rules, target, name)
            return theirs.value(name) if isinstance(target, Character) else 0

        return SheetScope(theirs, read)
