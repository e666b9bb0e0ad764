"""Raising and lowering any relation that the pack counts, Hx among them."""

from collections.abc import Callable
from dataclasses import replace

from rules.engine.core import change_lines, relations
from rules.engine.core.effects import Situation, apply, known
from rules.engine.core.hooks import Hook
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder, HxLink, Relation, Tie, kind_of
from rules.engine.state.table import Table
from rules.engine.state.values import MC, narrowest
from rules.schema import effects
from rules.schema.ruleset import HX
from rules.schema.world import RelationRules
from rules.typed import capital, clamp, signed

# Where a tie's count stands among its words, as in "owes {count} barter".
BLANK = "{count}"
MOST = 999
WORDS_LIMIT = 200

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
        was = found.value
        move(table, found, by)
        if isinstance(found, Tie) and found.value == was != 0:
            # Undoing what took it to its bound must now wait, or this point would vanish too.
            table.relied_on.add(f"{found.id}/value")
    # A secret one stays at 0, or its next point would begin a new one in the open.
    if isinstance(found, Tie) and not (found.value or found.text or found.readers):
        table.remove(found)


def move(table: Table, found: Relation, by: int) -> None:
    """A point at a time, since each point may be the one that resets it."""
    rules = rules_of(table, found)
    step, start = (1 if by > 0 else -1), found.value
    for _ in range(abs(by)):
        found.value = clamp(found.value + step, min(rules.min, start), max(rules.max, start))
        for watcher in watchers:
            watcher(table, found)
        # Only on the way out: a pack may have lowered the mark beneath where this stood.
        if rules.resets_at and found.value * step >= rules.resets_at:
            moved = worded(table, found, start, found.value)
            found.value = start = rules.resets_to if found.value > 0 else -rules.resets_to
            _say(table, found, f"{moved}, and resets to {figure(table, found, start)}", Event.RESET)
            _reset(table, found, rules)
    if found.value != start:
        _say(table, found, worded(table, found, start, found.value))


def _reset(table: Table, relation: Relation, rules: RelationRules) -> None:
    """An NPC has no sheet to mark, and what is said of a secret tie is as secret."""
    owner, target = table.get(Holder, relation.owner), known(table, relation.other)
    due = [
        effect
        for effect in rules.on_reset
        if isinstance(owner, Character) or effect.who == "target" or isinstance(effect, effects.Say)
    ]
    earlier = set(map(id, table.lines))
    Situation(table, owner, target).run(due)
    for line in table.lines:
        if id(line) not in earlier:
            line["audience"] = narrowest([line["audience"], table.audience(relation)])


def rules_of(table: Table, relation: Relation) -> RelationRules:
    """A tie that is only words may have a count too."""
    key = relations.key_of(relation)
    if known := table.rules.every_relation.get(key):
        return known
    words = relation.text if isinstance(relation, Tie) else ""
    name = f"“{words}”" if words else capital(key.replace("-", " ")) or "A tie"
    least = 0 if BLANK in words else -MOST
    return RelationRules.model_construct(name=name, toward="·", min=least, max=MOST)


def _say(table: Table, relation: Relation, text: str, event: Event = Event.RELATION) -> None:
    table.say(event, text, relation.owner, relation.other, relation)


def figure(table: Table, relation: Relation, value: int) -> str:
    known = table.rules.every_relation.get(relations.key_of(relation))
    return signed(value) if min(value, known.min if known else 0) < 0 else str(value)


def worded(table: Table, relation: Relation, before: int, after: int) -> str:
    rules = rules_of(table, relation)
    owner, other = table.get(Holder, relation.owner), table.get(Holder, relation.other)
    was, now = figure(table, relation, before), figure(table, relation, after)
    if isinstance(relation, Tie) and BLANK in relation.text:
        return f"{owner.name} → {other.name}: {relation.text.replace(BLANK, now)} (was {was})"
    if rules.is_had_or_not and {before, after} == {0, 1}:
        verb = "gains" if after else "loses"
        return f"{owner.name} {verb} {rules.name} {rules.toward} {other.name}"
    return f"{owner.name}: {rules.name} {rules.toward} {other.name} {was} → {now}"


@change_lines.of_values.register
def _in_words(table: Table, change: Change) -> str:
    before, after = change["before"], change["after"]
    if change["key"] == "value" and (found := table.find(Relation, change["subject"])):
        return worded(table, found, before, after)
    if not change["key"] and kind_of(change["subject"]) == Tie.kind:
        tie = Tie(**(before or after))
        if table.audience(tie) == MC and not change["audience"]:
            return ""
        if table.rules.counts_ties(tie.relation):
            return _tie_line(table, tie, made=bool(after))
        was, now = (tie.value if side else 0 for side in (before, after))
        # One that was made in the open may be secret by now, and so not on this table.
        return (
            worded(table, table.get(Tie, tie.id) if after else tie, was, now) if tie.value else ""
        )
    return ""


def _change_ties(table: Table, key: str, owner: Holder, other: Holder, by: int, text: str) -> None:
    """Where a relation counts ties, a point is a tie. The oldest go first."""
    held = relations.counted_ties(table, key, owner.id, other.id)
    for tie in held[: max(0, -by)]:
        table.remove(tie)
        _say(table, tie, _tie_line(table, tie, made=False))
    room = table.rules.relations[key].max - len(held) if owner.id != other.id else 0
    for _ in range(min(by, room)):
        tie = table.add(Tie(owner=owner.id, other=other.id, relation=key, text=text))
        _say(table, tie, _tie_line(table, tie, made=True))


def _tie_line(table: Table, tie: Tie, *, made: bool) -> str:
    owner, other = table.get(Holder, tie.owner), table.get(Holder, tie.other)
    words = " · ".join(filter(None, [rules_of(table, tie).name, tie.text]))
    return f"{'' if made else 'No longer: '}{owner.name} → {other.name}: {words}"


def relate(
    table: Table, key: str, owner: Holder, other: Holder, by: int, *, exactly: bool, text: str = ""
) -> None:
    """What an effect does to a relation of any kind."""
    if exactly:
        by -= relations.number(table, key, owner.id, other.id)
    if table.rules.counts_ties(key):
        _change_ties(table, key, owner, other, by, text)
        return
    change(table, key, owner, other, by)
    if exactly and isinstance(link := relations.between(table, key, owner.id, other.id), HxLink):
        # It stands in place of whatever a go-round would have said.
        link.settled = True


@apply.register
def _relate(effect: effects.Relate, situation: Situation, subject: Holder) -> None:
    if effect.toward != "target":
        aimed = effect.model_copy(update={"toward": "target"})
        for each in _everyone_for(situation.table, effect, subject):
            _relate(aimed, replace(situation, target=each), subject)
    elif other := situation.other_than(effect.who):
        by, text = situation.amount(effect.by), situation.worded(effect.text or "")[:WORDS_LIMIT]
        relate(
            situation.table, effect.relate, subject, other, by, exactly=effect.exactly, text=text
        )


def _everyone_for(table: Table, effect: effects.Relate, subject: Holder) -> list[Holder]:
    found: dict[str, Holder] = {sheet.id: sheet for sheet in table.living()}
    for tie in table.of(Tie, subject.id) if effect.toward == "all" else ():
        is_open = tie.relation == effect.relate and table.audience(tie) != MC
        if is_open and (other := known(table, tie.other)):
            found[other.id] = other
    return [other for other in found.values() if other.id != subject.id]
