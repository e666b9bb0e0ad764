"""Finding what one holder is to another. Hx is one kind of relation, in a model of its own."""

from collections.abc import Sequence

from rules.engine.state.pieces import HxLink, Relation, Tie
from rules.engine.state.table import Table
from rules.engine.state.values import MC
from rules.schema.ruleset import HX


def between(
    table: Table, key: str, owner: str, other: str, *, secret: bool = False
) -> Relation | None:
    """One that only the MC knows of counts for nothing, or a roll would give it away."""
    held: Sequence[Relation] = table.of(HxLink, owner) if key == HX else table.of(Tie, owner)
    for each in held:
        if (key_of(each), each.other, each.audience() == MC) == (key, other, secret):
            return each
    return None


def key_of(relation: Relation) -> str:
    return relation.relation if isinstance(relation, Tie) else HX
