"""Hx: each character's own number for each of the others."""

from rules.engine.core import change_lines
from rules.engine.core.effects import Situation, apply
from rules.engine.core.profile import Profile
from rules.engine.moves import modifiers
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder, HxLink
from rules.engine.state.table import Table
from rules.schema import effects
from rules.typed import clamp, signed


def link(table: Table, owner: str, other: str) -> HxLink | None:
    return next(iter(table.where(HxLink, lambda k: k.owner == owner and k.other == other)), None)


def _toward(profile: Profile, other: Character) -> int:
    found = link(profile.table, profile.holder.id, other.id)
    return found.value if found else 0


modifiers.toward["hx"] = _toward


def introduce(table: Table, sheet: Character) -> None:
    """Link a character with everyone in play. A fixed Hx on either side settles both ways."""
    if not table.rules.hx:
        return
    for other in table.party():
        if other.id == sheet.id or link(table, sheet.id, other.id):
            continue
        setups = [Profile(table, each).playbook.hx for each in (sheet, other)]
        fixed = next((s.fixed for s in setups if s and s.fixed is not None), None)
        for one, two in ((sheet, other), (other, sheet)):
            table.add(
                HxLink(owner=one.id, other=two.id, value=fixed or 0, settled=fixed is not None)
            )
        if fixed is not None:
            table.say(
                Event.RELATION,
                f"{sheet.name} and {other.name} have Hx {signed(fixed)} with each other.",
                sheet,
                other,
            )


def change(table: Table, owner: Character, other: Character, by: int) -> None:
    """Move Hx a point at a time, since each point may be the one that resets it."""
    rules, found = table.rules.hx, link(table, owner.id, other.id)
    if not (rules and found and by):
        return
    step, start = (1 if by > 0 else -1), found.value
    for _ in range(abs(by)):
        found.value += step
        _unlock_highlights(table, owner, found.value)
        if abs(found.value) >= rules.resets_at:
            moved = worded(owner, other, start, found.value)
            found.value = rules.resets_to if found.value > 0 else -rules.resets_to
            table.say(Event.RELATION, f"{moved}, and resets to {signed(found.value)}", owner, other)
            start = found.value
            Situation(table, owner, other).run(rules.on_reset)
    if found.value != start:
        table.say(Event.RELATION, worded(owner, other, start, found.value), owner, other)


def worded(owner: Character, other: Character, before: int, after: int) -> str:
    return f"{owner.name}: Hx with {other.name} {signed(before)} → {signed(after)}"


@change_lines.of_values.register
def _in_words(table: Table, change: Change) -> str:
    found = table.find(HxLink, change["subject"]) if change["key"] == "value" else None
    if found is None:
        return ""
    owner, other = table.get(Character, found.owner), table.get(Character, found.other)
    return worded(owner, other, change["before"], change["after"])


def _unlock_highlights(table: Table, sheet: Character, value: int) -> None:
    if sheet.highlights_locked:
        fixed = Profile(table, sheet).playbook.highlights
        if not fixed or value >= fixed.locked_until_hx:
            sheet.highlights_locked = False
            table.say(Event.EDITED, f"{sheet.name}'s highlights unlock.", sheet)


@apply.register
def _change_hx(effect: effects.ChangeHx, situation: Situation, subject: Holder) -> None:
    other = situation.actor if effect.who == "target" else situation.target
    if isinstance(subject, Character) and isinstance(other, Character):
        found = link(situation.table, subject.id, other.id)
        by = effect.hx - found.value if found and effect.exactly else effect.hx
        change(situation.table, subject, other, clamp(by, -9, 9))
        if found and effect.exactly:
            # It stands in place of whatever a go-round would have said.
            found.settled = True
