"""Finding what one holder is to another. Hx is one kind of relation, in a model of its own."""

from collections.abc import Sequence

from rules.engine.state.pieces import Change, HxLink, Relation, Tie, kind_of
from rules.engine.state.table import Table
from rules.engine.state.values import MC
from rules.schema.ruleset import HX


def between(
    table: Table, key: str, owner: str, other: str, *, secret: bool = False
) -> Relation | None:
    """One that only the MC knows of counts for nothing, or a roll would give it away."""

    def is_it(each: Relation) -> bool:
        return each.other == other and (key_of(each), each.audience() == MC) == (key, secret)

    held: Sequence[Relation] = table.of(HxLink if key == HX else Tie, owner, is_it)
    return held[0] if held else None


def counted_ties(table: Table, key: str, owner: str, other: str) -> list[Tie]:
    """For a relation that counts ties."""
    ties = [tie for tie in table.of(Tie, owner) if (tie.relation, tie.other) == (key, other)]
    return [tie for tie in ties if tie.audience() != MC]


def number(table: Table, key: str, owner: str, other: str) -> int:
    if table.rules.counts_ties(key):
        return len(counted_ties(table, key, owner, other))
    found = between(table, key, owner, other)
    return found.value if found else 0


def with_anyone(table: Table, key: str, owner: str) -> int:
    """The sum of a relation toward all those whom the players know."""
    ties = [tie for tie in table.of(Tie, owner) if tie.relation == key]
    known = [tie for tie in ties if table.audience(tie) != MC]
    return len(known) if table.rules.counts_ties(key) else sum(tie.value for tie in known)


def moved_by(table: Table, change: Change, key: str, owner: str, other: str) -> int:
    """How far a change moved this one of the pack's relations."""
    if kind_of(change["subject"]) != Tie.kind or change["key"] not in ("", "value"):
        return 0
    before, after = change["before"], change["after"]
    tie = table.find(Tie, change["subject"]) if change["key"] else Tie(**(before or after))
    if tie is None:
        # It has been spent to nothing since, and no longer says whose it was.
        return int(after - before)
    if (tie.relation, tie.owner, tie.other) != (key, owner, other):
        return 0
    return int(after - before) if change["key"] else tie.value if after else -tie.value


def key_of(relation: Relation) -> str:
    return relation.relation if isinstance(relation, Tie) else HX
