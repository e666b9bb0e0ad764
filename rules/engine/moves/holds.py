"""Hold: kept under the choice that it buys, or else under its move, and apart for each target."""

from typing import NamedTuple

from rules.engine.core import change_lines, tracks
from rules.engine.core.custom_moves import find_choice, find_move
from rules.engine.core.effects import Situation, apply, known
from rules.engine.core.profile import retired_name
from rules.engine.core.questions import Posted, Question
from rules.engine.moves import choices
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import ON, held_within
from rules.schema import effects
from rules.schema.moves import Choice
from rules.typed import clamp


class Held(NamedTuple):
    key: str
    # The choice or the move that it is for.
    buys: str
    name: str
    # " on Foster", or nothing.
    on: str
    left: int


def of(table: Table, sheet: Character) -> list[Held]:
    return [_held(table, sheet, key) for key in sorted(sheet.holds)]


def _parts(key: str) -> tuple[str, str]:
    """What it buys, and the id of whom it is on."""
    buys, other_id, *_ = [*key.split(ON), ""]
    return buys, other_id


def _held(table: Table, sheet: Character, key: str) -> Held:
    buys, other_id = _parts(key)
    named = find_choice(table, buys) if buys in table.rules.choices else find_move(table, buys)
    other = known(table, other_id) if other_id else None
    on = f" on {other.name if other else 'someone'}" if other_id else ""
    name = Situation(table, sheet, other).worded(named.name) if named else retired_name(buys)
    return Held(key, buys, name, on, sheet.holds.get(key, 0))


def key_of(situation: Situation, effect: effects.Hold) -> str:
    buys = effect.buys or situation.move
    key, within = _on_the_other(situation, effect, buys), situation.table.within
    return buys and (ON.join([*_parts(key), within]) if within else key)


def _on_the_other(situation: Situation, effect: effects.Effect, buys: str) -> str:
    other = situation.actor.id if effect.who == "target" else situation.target_id
    return f"{buys}{ON}{other}" if situation.target_id not in ("", situation.actor.id) else buys


def set_to(table: Table, sheet: Character, key: str, value: int) -> None:
    old, new = sheet.holds.get(key, 0), clamp(value, 0, 99)
    if new != old:
        tracks.put(sheet.holds, key, new)
        buys, other_id = _parts(key)
        other = known(table, other_id)
        text = _worded(table, sheet, key, old, new)
        table.say(Event.MARKED, text, sheet, buys, other and other.id, to=held_within(key))


@change_lines.of_results.register
def _in_words(table: Table, change: Change) -> str:
    name, _, key = change["key"].partition(".")
    if name != "holds":
        return ""
    sheet = table.get(Character, change["subject"])
    return _worded(table, sheet, key, change["before"] or 0, change["after"] or 0)


def _worded(table: Table, sheet: Character, key: str, old: int, new: int) -> str:
    held = _held(table, sheet, key)
    return f"{sheet.name}: hold{held.on} for {held.name} {old} → {new}"


def _spent_on(table: Table, sheet: Character, held: Held) -> tuple[Situation, Choice]:
    """Hold on someone does not ask again who the target is."""
    choice = table.rules.choices.get(held.buys) or Choice(name=held.name)
    situation = Situation(table, sheet, spending=held.key)
    if held.on:
        other_id = _parts(held.key)[1]
        situation.target = known(table, other_id)
        situation.lost_target = "" if situation.target else other_id
        asks = {key: asked for key, asked in choice.asks.items() if key != "target"}
        name = choice.name if "{target}" in choice.name else f"{choice.name}: {{target}}"
        choice = choice.model_copy(update={"asks": asks, "name": name})
    return situation, choice


def spending(table: Table, sheet: Character, key: str) -> Question:
    held = _held(table, sheet, key)
    if not held.left:
        raise Refusal("no-hold", f"{sheet.name} has no hold left for that.")
    asked = choices.question(*_spent_on(table, sheet, held))
    asked.text = f"Spend 1 of your {held.left} hold{held.on}. {asked.text}"
    return asked


def spend(table: Table, sheet: Character, key: str, posted: Posted) -> None:
    table.check_in_play(sheet)
    table.within = held_within(key)
    answers = spending(table, sheet, key).read(table, posted)
    choices.make(*_spent_on(table, sheet, _held(table, sheet, key)), answers, sheet.name)
    set_to(table, sheet, key, sheet.holds.get(key, 0) - 1)


@apply.register
def _hold(effect: effects.Hold, situation: Situation, subject: Holder) -> None:
    if isinstance(subject, Character) and (key := key_of(situation, effect)):
        gained = situation.amount(effect.hold)
        set_to(situation.table, subject, key, subject.holds.get(key, 0) + gained)


@apply.register
def _release(effect: effects.Release, situation: Situation, subject: Holder) -> None:
    """The hold that is being spent, or that on the target. Failing those, all of it."""
    if not isinstance(subject, Character):
        return
    keys = [key for key in subject.holds if key.partition(ON)[0] == effect.release]
    if situation.spending in keys and effect.who != "target":
        keys = [situation.spending]
    elif situation.target_id:
        on_them = _parts(_on_the_other(situation, effect, effect.release))[1]
        keys = [key for key in keys if _parts(key)[1] in ("", on_them)]
    for key in keys:
        set_to(situation.table, subject, key, 0)
