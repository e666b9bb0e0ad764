"""States that no action leads to, but that undoing an old one could."""

from collections.abc import Iterable
from itertools import permutations

from rules.engine.pieces import Battle, Fighter, Gear, Link, Suit
from rules.engine.table import LIMITS, WHEN_FULL, Table
from rules.typed import folded


def clash(table: Table) -> str:
    """What is wrong with the table as it stands, if anything. It names nothing secret."""
    party, kits = table.party(), table.rules.kits
    single_kits = table.where(Gear, lambda gear: gear.kit in kits and not kits[gear.kit].several)
    if len(table.all(Battle)) > 1:
        return "another battle is under way"
    if _repeats(fighter.owner for fighter in table.all(Fighter)):
        return "someone would be in the battle twice"
    if _repeats(suit.owner for suit in table.all(Suit)):
        return "someone would have two suits"
    if _repeats((gear.owner, gear.kit) for gear in single_kits):
        return "someone would have the same kit twice"
    if _repeats(folded(sheet.name) for sheet in party):
        return "two characters would share a name"
    for kind, most in LIMITS.items():
        if len(table.pieces().get(kind, ())) > most:
            return f"the campaign would hold more than {most:,} {WHEN_FULL[kind][0]}"
    linked = {(link.owner, link.other) for link in table.all(Link)}
    if table.rules.hx and any((a.id, b.id) not in linked for a, b in permutations(party, 2)):
        return "someone has joined since, and they have no Hx with each other"
    return ""


def _repeats(values: Iterable[object]) -> bool:
    listed = list(values)
    return len(set(listed)) < len(listed)
