"""Sections for spells: one for each level of each list."""

from collections.abc import Iterable

from rules.engine.core.amounts import phrases
from rules.reference.layout import Entry, Section
from rules.reference.moves import Moves
from rules.reference.wording import sentences
from rules.schema.ruleset import Ruleset
from rules.schema.spells import Casting


def sections(moves: Moves, keys: Iterable[str]) -> list[Section]:
    rules, left, found = moves.rules, list(keys), []
    for way in rules.casting.values():
        listed = [key for key in way.spells if key in left]
        for n, level in enumerate(sorted({rules.spells[key].level for key in listed})):
            entries = [_spell(moves, key) for key in listed if rules.spells[key].level == level]
            title = f"{way.name}: {f'level {level}' if level else way.free.lower()}"
            found.append(Section(title, entries, "" if n else _limits(rules, way)))
        left = [key for key in left if key not in listed]
    return [*found, Section("Other spells", [_spell(moves, key) for key in left])]


def _limits(rules: Ruleset, way: Casting) -> str:
    limit = f"Levels prepared at once: {phrases.amount(rules, way.limit)}."
    highest = way.highest and f"Highest spell: {phrases.amount(rules, way.highest)}."
    return sentences(way.text, limit, highest or "")


def _spell(moves: Moves, key: str) -> Entry:
    spell = moves.rules.spells[key]
    tagline = "Ongoing" if spell.ongoing else ""
    return Entry(f"spell-{key}", spell.name, spell.text, tagline, blocks=moves.choices(spell))
