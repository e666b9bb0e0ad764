"""Raising and lowering any relation that the pack counts, Hx among them."""

from collections.abc import Callable

from rules.engine.core import change_lines, relations
from rules.engine.core.effects import Situation, apply
from rules.engine.core.hooks import Hook
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder, Relation, Tie, kind_of
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.ruleset import HX
from rules.schema.world import RelationRules
from rules.typed import capital, clamp, signed

# Told of each point that a relation moves, before any reset.
watchers: Hook[Callable[[Table, Relation], None]] = Hook()


def change(table: Table, key: str, owner: Holder, other: Holder, by: int) -> None:
    """Hx is there from when both are in play. Any other begins with its first point."""
    if not by or owner.id == other.id or key not in table.rules.every_relation:
        return
    found = relations.between(table, key, owner.id, other.id)
    if found is None and key != HX:
        found = table.add(Tie(owner=owner.id, other=other.id, relation=key))
    if found:
        move(table, found, by)


def move(table: Table, found: Relation, by: int) -> None:
    """A point at a time, since each point may be the one that resets it."""
    rules = rules_of(table, found)
    step, start = (1 if by > 0 else -1), found.value
    for _ in range(abs(by)):
        found.value = clamp(found.value + step, min(rules.min, start), max(rules.max, start))
        for watcher in watchers:
            watcher(table, found)
        if rules.resets_at and abs(found.value) >= rules.resets_at:
            moved = worded(table, found, start, found.value)
            found.value = start = rules.resets_to if found.value > 0 else -rules.resets_to
            _say(table, found, f"{moved}, and resets to {figure(table, found, start)}")
            owner, target = table.get(Holder, found.owner), table.find(Character, found.other)
            Situation(table, owner, target).run(rules.on_reset)
    if found.value != start:
        _say(table, found, worded(table, found, start, found.value))
    if isinstance(found, Tie) and not (found.value or found.text):
        table.remove(found)


def rules_of(table: Table, relation: Relation) -> RelationRules:
    """A tie that is only words may have a count too."""
    key = relations.key_of(relation)
    if known := table.rules.every_relation.get(key):
        return known
    words = relation.text if isinstance(relation, Tie) else ""
    name = f"“{words}”" if words else capital(key.replace("-", " ")) or "A tie"
    return RelationRules.model_construct(name=name, toward="·")


def _say(table: Table, relation: Relation, text: str) -> None:
    table.say(Event.RELATION, text, relation.owner, relation.other, relation)


def figure(table: Table, relation: Relation, value: int) -> str:
    return signed(value) if min(value, rules_of(table, relation).min) < 0 else str(value)


def worded(table: Table, relation: Relation, before: int, after: int) -> str:
    rules = rules_of(table, relation)
    owner, other = table.get(Holder, relation.owner), table.get(Holder, relation.other)
    moved = f"{figure(table, relation, before)} → {figure(table, relation, after)}"
    return f"{owner.name}: {rules.name} {rules.toward} {other.name} {moved}"


@change_lines.of_values.register
def _in_words(table: Table, change: Change) -> str:
    before, after = change["before"], change["after"]
    if change["key"] == "value" and (found := table.find(Relation, change["subject"])):
        return worded(table, found, before, after)
    if not change["key"] and kind_of(change["subject"]) == Tie.kind:
        tie = Tie(**(before or after))
        was, now = (tie.value if side else 0 for side in (before, after))
        return worded(table, tie, was, now) if tie.value else ""
    return ""


@apply.register
def _relate(effect: effects.Relate, situation: Situation, subject: Holder) -> None:
    other = situation.actor if effect.who == "target" else situation.target
    if other:
        change(situation.table, effect.relate, subject, other, situation.amount(effect.by))
