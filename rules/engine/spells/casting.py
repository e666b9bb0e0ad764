"""Picking a spell for a move, and the effects that cast it, lose it and end it."""

from dataclasses import replace

from rules.engine.core import tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.core.questions import Field, Option
from rules.engine.damage import blows, sums
from rules.engine.moves import inputs
from rules.engine.spells import lasting, repertoire
from rules.engine.spells.repertoire import Repertoire
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Roll
from rules.engine.state.values import ON, held_within
from rules.schema import effects
from rules.schema.spells import Spell

# Among a situation's values: whom a spell was first cast on.
_FIRST = ":cast-on"


class ASpell(inputs.Kind):
    name = "spell"

    def field(self) -> Field:
        field = super().field()
        field.hint = "" if field.options else f"You have no {self.asked.among} spell."
        return field

    def options(self) -> list[Option]:
        profile, highest = self.situation.profile, self.asked.highest
        if self.asked.among == "ongoing":
            options = self._ongoing()
        else:
            found = {
                key: Option(key, own.spells[key].name, own.heading(level))
                for own in repertoire.used_by(profile, self.situation.move)
                for key, level in own.levels.items()
                if self.asked.among == "known" or own.ready(key)
            }
            options = list(found.values())
        return [each for each in options if highest is None or self._level(each.key) <= highest]

    def _ongoing(self) -> list[Option]:
        sheet = self.situation.profile.sheet
        return [
            Option(each.key, each.name, f"Level {each.spell.level}")
            for each in (lasting.of(self.table, sheet) if sheet else ())
            if each.spell.ongoing
        ]

    def _level(self, answer: str) -> int:
        return self.table.rules.spells[answer.partition(ON)[0]].level

    def take(self, picks: list[str]) -> None:
        spell = picks[0].partition(ON)[0]
        if held_within(picks[0]):
            # The roll's answers are open to all, and this key says who knows of the spell.
            self.situation.values[self.key] = spell
        self.keep(self._level(spell), self.table.rules.spells[spell].name)


def _picked(situation: Situation, question: str) -> str:
    spell = situation.values.get(question, "").partition(ON)[0]
    return spell if spell in situation.table.rules.spells else ""


@apply.register
def _cast(effect: effects.Cast, situation: Situation, subject: Holder) -> None:
    table, sheet, key = situation.table, situation.actor, _picked(situation, effect.cast)
    if not (key and isinstance(sheet, Character)):
        return
    spell = table.rules.spells[key]
    if effect.also_on:
        target = situation.target if situation.numbers.get(effect.also_on) else None
        situation = replace(situation, target=target, values=dict(situation.values))
        situation.branch(effect.also_on)
        if target and spell.lasts:
            lasting.widen(table, sheet, key, situation.values.get(_FIRST, ""), target)
    elif _note_on_the_roll(situation, spell):
        lasting.end_at(table, sheet, "casting")
        lasting.end_at(table, sheet, "recast", key)
        situation.values[_FIRST] = situation.target_id
        if spell.lasts:
            lasting.begin(table, sheet, key, situation.target)
    else:
        if effect.changes:
            table.forbid("too-late", f"{spell.name} has taken effect already.")
        return
    _take_effect(situation, spell, effect.changes)


def _note_on_the_roll(situation: Situation, spell: Spell) -> bool:
    """False if it is there already: one roll casts a spell once, however its total changes."""
    roll, line = situation.table.find(Roll, situation.roll), f"{spell.name}: {spell.text}"
    if roll and line in roll.chosen:
        return False
    sums.note_on_the_roll(situation, line)
    return True


def _take_effect(situation: Situation, spell: Spell, changes: str | None) -> None:
    if changes:
        situation = replace(situation, values={**situation.values, sums.CHANGED: changes})
    for effect in spell.effects:
        match effect:
            case effects.Let(be=amount) if changes:
                most = situation.throw(amount, int).total
                changed = most if changes == "maximized" else 2 * situation.amount(amount)
                situation.run([effect.model_copy(update={"be": changed})])
            case effects.Restore(who="target") if not situation.target:
                if effect.restore != "all" and situation.meets(effect.when):
                    blows.roll_healing(effect, situation, None)
            case _:
                situation.run([effect])


def lose(own: Repertoire, spell: str, count: int = 1) -> None:
    """One copy, until the next preparing. A count of −1 gives one back."""
    lost = own.prepared(spell) - own.ready(spell) + count
    if 0 <= lost <= own.prepared(spell):
        tracks.put(own.sheet.spells_lost, own.slot(spell), lost)
        name = own.spells[spell].name
        text = f"loses {name}" if count > 0 else f"has {name} back"
        own.profile.table.say(Event.TOLD, f"{own.sheet.name} {text}", own.sheet)


@apply.register
def _forget(effect: effects.Forget, situation: Situation, subject: Holder) -> None:
    if not (spell := _picked(situation, effect.forget)):
        return
    having = (o for o in repertoire.used_by(situation.profile, situation.move) if o.ready(spell))
    if own := next(having, None):
        lose(own, spell)
    else:
        name = situation.table.rules.spells[spell].name
        situation.table.forbid("spent", f"{name} is lost already.")


@apply.register
def _end(effect: effects.End, situation: Situation, subject: Holder) -> None:
    if not isinstance(subject, Character):
        return
    meant = situation.values.get(effect.end, effect.end)
    keys = [each.key for each in lasting.of(situation.table, subject) if each.spell_key == meant]
    if meant in subject.spells_lasting or keys:
        lasting.end(situation.table, subject, meant if meant in subject.spells_lasting else keys[0])
