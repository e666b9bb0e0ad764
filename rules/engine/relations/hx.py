"""Hx: each character's own number for each of the others."""

from rules.engine.core import change_lines
from rules.engine.core.effects import Scene, apply
from rules.engine.core.profile import Profile
from rules.engine.moves import modifiers
from rules.engine.state.pieces import Change, Holder, Link, Sheet
from rules.engine.state.table import Table
from rules.schema import effects
from rules.typed import clamp, signed


def link(table: Table, owner: str, other: str) -> Link | None:
    return next(iter(table.where(Link, lambda k: k.owner == owner and k.other == other)), None)


def _toward(profile: Profile, other: Sheet) -> int:
    found = link(profile.table, profile.holder.id, other.id)
    return found.value if found else 0


modifiers.toward["hx"] = _toward


def introduce(table: Table, sheet: Sheet) -> None:
    """Link a character with everyone in play. A fixed Hx on either side settles both ways."""
    if not table.rules.hx:
        return
    for other in table.party():
        if other.id == sheet.id or link(table, sheet.id, other.id):
            continue
        setups = [Profile(table, each).playbook.hx for each in (sheet, other)]
        fixed = next((s.fixed for s in setups if s and s.fixed is not None), None)
        for one, two in ((sheet, other), (other, sheet)):
            table.add(Link(owner=one.id, other=two.id, value=fixed or 0, settled=fixed is not None))
        if fixed is not None:
            table.say(f"{sheet.name} and {other.name} have Hx {signed(fixed)} with each other.")


def change(table: Table, owner: Sheet, other: Sheet, by: int) -> None:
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
            table.say(f"{moved}, and resets to {signed(found.value)}")
            start = found.value
            Scene(table, owner, other).run(rules.on_reset)
    if found.value != start:
        table.say(worded(owner, other, start, found.value))


def worded(owner: Sheet, other: Sheet, before: int, after: int) -> str:
    return f"{owner.name}: Hx with {other.name} {signed(before)} → {signed(after)}"


@change_lines.of_values.register
def _in_words(table: Table, change: Change) -> str:
    found = table.find(Link, change["subject"]) if change["key"] == "value" else None
    if found is None:
        return ""
    owner, other = table.get(Sheet, found.owner), table.get(Sheet, found.other)
    return worded(owner, other, change["before"], change["after"])


def _unlock_highlights(table: Table, sheet: Sheet, value: int) -> None:
    if sheet.highlights_locked:
        fixed = Profile(table, sheet).playbook.highlights
        if not fixed or value >= fixed.locked_until_hx:
            sheet.highlights_locked = False
            table.say(f"{sheet.name}'s highlights unlock.")


@apply.register
def _change_hx(effect: effects.ChangeHx, scene: Scene, subject: Holder) -> None:
    other = scene.actor if effect.who == "target" else scene.target
    if isinstance(subject, Sheet) and isinstance(other, Sheet):
        found = link(scene.table, subject.id, other.id)
        by = effect.hx - found.value if found and effect.exactly else effect.hx
        change(scene.table, subject, other, clamp(by, -9, 9))
        if found and effect.exactly:
            # It stands in place of whatever a go-round would have said.
            found.settled = True
