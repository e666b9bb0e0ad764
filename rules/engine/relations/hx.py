"""Hx: each character's own number for each of the others."""

from rules.engine.core.effects import Situation, apply
from rules.engine.core.profile import Profile
from rules.engine.relations import counts
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, HxLink, Relation
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.ruleset import HX
from rules.typed import clamp, signed


def link(table: Table, owner: str, other: str) -> HxLink | None:
    return next(iter(table.of(HxLink, owner, lambda each: each.other == other)), None)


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
                f"{sheet.name} and {other.name} have {table.rules.hx_name} {signed(fixed)} "
                "with each other.",
                sheet,
                other,
            )


def change(table: Table, owner: Character, other: Character, by: int) -> None:
    counts.change(table, HX, owner, other, by)


@counts.watchers.register
def _unlock_highlights(table: Table, relation: Relation) -> None:
    sheet = table.find(Character, relation.owner)
    if isinstance(relation, HxLink) and sheet and sheet.highlights_locked:
        fixed = Profile(table, sheet).playbook.highlights
        if not fixed or relation.value >= fixed.locked_until_hx:
            sheet.highlights_locked = False
            table.say(Event.EDITED, f"{sheet.name}'s highlights unlock.", sheet)


@apply.register
def _change_hx(effect: effects.ChangeHx, situation: Situation, subject: Holder) -> None:
    other = situation.other_than(effect.who)
    if other:
        by = situation.amount(effect.hx)
        by = by if effect.exactly else clamp(by, -9, 9)
        counts.relate(situation.table, HX, subject, other, by, exactly=effect.exactly)
