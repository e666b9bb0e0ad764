"""Spells that have been cast, and stay on their caster's sheet until they end."""

from dataclasses import dataclass

from rules.engine.core import tracks
from rules.engine.core.effects import Situation, known
from rules.engine.moves import modifiers, rolls
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import AND, ON, held_within
from rules.schema.moves import Move
from rules.schema.spells import Spell
from rules.typed import listed


@dataclass
class Lasting:
    # Like the key of hold: the spell, the ids of its targets, and who may know of it.
    key: str
    spell: Spell
    # Those whom the players know of.
    targets: list[Holder]
    count: int

    @property
    def spell_key(self) -> str:
        return self.key.partition(ON)[0]

    @property
    def name(self) -> str:
        on = f" on {listed([each.name for each in self.targets])}" if self.targets else ""
        return self.spell.name + on


def _target_ids(key: str) -> list[str]:
    return [each for each in [*key.split(ON), ""][1].split(AND) if each]


def _key(spell: str, target_ids: list[str], within: str) -> str:
    return ON.join([spell, AND.join(target_ids), within]).rstrip(ON)


def of(table: Table, sheet: Character) -> list[Lasting]:
    found = []
    for key, count in sorted(sheet.spells_lasting.items()):
        if spell := table.rules.spells.get(key.partition(ON)[0]):
            targets = filter(None, (known(table, each) for each in _target_ids(key)))
            found.append(Lasting(key, spell, list(targets), count))
    return found


def _count(sheet: Character, key: str, by: int) -> None:
    tracks.put(sheet.spells_lasting, key, min(sheet.spells_lasting.get(key, 0) + by, 9))


def begin(table: Table, sheet: Character, spell: str, target: Holder | None) -> None:
    _count(sheet, _key(spell, [target.id] if target else [], table.within), 1)


def widen(table: Table, sheet: Character, spell: str, first: str, target: Holder) -> None:
    """One casting has a further target."""
    key = _key(spell, [first] if first else [], table.within)
    if key in sheet.spells_lasting and target.id != first:
        _count(sheet, key, -1)
        _count(sheet, _key(spell, [*_target_ids(key), target.id], table.within), 1)


def end(table: Table, sheet: Character, key: str) -> None:
    lasting = next((each for each in of(table, sheet) if each.key == key), None)
    if lasting is None:
        raise Refusal("spell-ended", "That spell has ended already.")
    _count(sheet, key, -1)
    table.say(Event.TOLD, f"{sheet.name}'s {lasting.name} ends", sheet, to=held_within(key))
    others = [each for s in table.all(Character) for each in of(table, s)]
    still_on = [t.id for each in others if each.spell is lasting.spell for t in each.targets]
    targets: list[Holder | None] = [*lasting.targets] or [None]
    for target in targets:
        if target is None or target.id not in still_on:
            with table.privately(held_within(key)):
                Situation(table, sheet, target).run(lasting.spell.ends)


def end_at(table: Table, sheet: Character, moment: str, spell: str = "") -> None:
    for lasting in of(table, sheet):
        if moment in lasting.spell.until and spell in ("", lasting.spell_key):
            for _ in range(lasting.count):
                end(table, sheet, lasting.key)


def in_the_way(table: Table, sheet: Character, key: str, move: Move) -> str:
    """Why a spell keeps its caster from a move, if one does."""
    for lasting in of(table, sheet):
        if modifiers.concerns(lasting.spell.forbids, key, move):
            return f"Not while {lasting.spell.name} lasts. End it first."
    return ""


@rolls.before_asking.register
def _check(situation: Situation, move: Move) -> None:
    table, sheet = situation.table, situation.actor
    if isinstance(sheet, Character) and (reason := in_the_way(table, sheet, situation.move, move)):
        table.forbid("spell-in-the-way", reason)
