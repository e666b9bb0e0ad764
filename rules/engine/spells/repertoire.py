"""The spells that a character knows, what each counts as, and how many are ready to cast."""

from collections.abc import Iterable
from functools import cached_property

from rules.engine.core.profile import Profile
from rules.engine.core.questions import Option
from rules.engine.state.pieces import Character
from rules.engine.state.refusal import Refusal
from rules.schema.features import Learning


class Repertoire:
    """One character's use of one of the game's ways of casting."""

    def __init__(self, profile: Profile, sheet: Character, key: str) -> None:
        self.profile, self.sheet, self.key = profile, sheet, key
        self.spec, self.spells = profile.rules.casting[key], profile.rules.spells

    @cached_property
    def learnings(self) -> dict[str, Learning]:
        given = (each for feature in self.profile.features for each in feature.learns.items())
        return {key: learning for key, learning in given if learning.casting == self.key}

    @property
    def by_hand(self) -> str:
        """Where the spells are kept that no rule gave, such as one copied from a scroll."""
        return f"{self.key}/by-hand"

    def chosen(self, key: str) -> list[str]:
        learning = self.learnings.get(key)
        if learning and learning.spell:
            return [learning.spell]
        return [each for each in self.sheet.spells_chosen.get(key, []) if each in self.spells]

    def made(self, what: str, *, but: str = "") -> list[str]:
        """The spells that rules have made known, free or lower."""
        keys = [key for key, each in self.learnings.items() if each.makes == what and key != but]
        return [spell for key in keys for spell in self.chosen(key)]

    def known(self, *, but: str = "") -> list[str]:
        """`but` leaves out what one rule gave."""
        listed = [k for k in self.spec.spells if not (self.spec.book and self.spells[k].level)]
        written = self.chosen(self.by_hand) if but != self.by_hand else []
        found = [*listed, *self.made("known", but=but), *self.made("free"), *written]
        return list(dict.fromkeys(found))

    @cached_property
    def levels(self) -> dict[str, int]:
        """What each known spell counts as, lowest first."""
        free, lower = self.made("free"), self.made("lower")
        counted = {
            key: 0 if key in free else max(0, self.spells[key].level - lower.count(key))
            for key in self.known()
        }
        return dict(sorted(counted.items(), key=lambda each: each[1]))

    @property
    def limit(self) -> int:
        return max(0, self.profile.amount(self.spec.limit))

    def is_within_reach(self, spell: str) -> bool:
        highest = self.spec.highest
        return highest is None or self.levels[spell] <= self.profile.amount(highest)

    def slot(self, spell: str) -> str:
        return f"{self.key}/{spell}"

    def prepared(self, spell: str) -> int:
        """How many times, counting those that have been lost since."""
        if spell not in self.levels:
            return 0
        return self.sheet.spells_prepared.get(self.slot(spell), 0) if self.levels[spell] else 1

    def ready(self, spell: str) -> int:
        return max(0, self.prepared(spell) - self.sheet.spells_lost.get(self.slot(spell), 0))

    def heading(self, level: int) -> str:
        return f"Level {level}" if level else self.spec.free

    def options(self, keys: Iterable[str]) -> list[Option]:
        """Under their own levels, whatever they count as."""
        spells = sorted(((key, self.spells[key]) for key in keys), key=lambda each: each[1].level)
        return [Option(key, s.name, s.text, group=self.heading(s.level)) for key, s in spells]


def of(profile: Profile) -> list[Repertoire]:
    sheet, ways = profile.sheet, profile.rules.casting
    if sheet is None:
        return []
    return [Repertoire(profile, sheet, key) for key in ways if ways[key].cast_with in profile.moves]


def named(profile: Profile, key: str) -> Repertoire:
    if found := next((each for each in of(profile) if each.key == key), None):
        return found
    raise Refusal("no-spells", f"{profile.holder.name} has no such spells.")


def used_by(profile: Profile, move: str) -> list[Repertoire]:
    """A move that casts or prepares has its own spells. Any other may use them all."""
    ways = profile.rules.casting
    own = [key for key, way in ways.items() if move in (way.cast_with, way.prepared_with)]
    return [each for each in of(profile) if each.key in own or not own]
