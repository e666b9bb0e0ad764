"""The dice in effects. They fall from a seed that a roll keeps, and so always fall the same way.

A tier may come off and go on again, and a choice may be undone and made again. None of that is a
second throw.
"""

import random
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from rules.engine.core.amounts import phrases
from rules.engine.core.amounts.scopes import SheetScope
from rules.engine.state.table import Die, Table
from rules.expressions import tree
from rules.expressions.written import has_dice
from rules.typed import plain_figure

# Where a situation keeps its seed among its answers. No question may have this key.
SEED = "dice"


class Throw(NamedTuple):
    total: int
    # Such as "5 + 3 level".
    working: str


def seed_from(*parts: object) -> str:
    return blake2b("/".join(map(str, parts)).encode(), digest_size=12).hexdigest()


def new_seed(table: Table, whose: str) -> str:
    """What an effect sets off follows from that effect's seed, so it falls the same way too."""
    table.seeds_drawn[table.seed, whose] += 1
    return seed_from(table.seed, whose, table.seeds_drawn[table.seed, whose])


def seeded_die(seed: str, place: str) -> Die:
    """Each size falls by itself, so `1d8` and `1d6 + 1d8` in two tiers share their d8."""

    @cache
    def source(sides: int) -> random.Random:
        return random.Random(seed_from(seed, place, sides))

    return lambda sides: source(sides).randint(1, sides)


def throw(node: tree.Node, scope: SheetScope) -> Throw:
    return Throw(tree.worked_out(node, scope), _working(node, scope).replace("+ −", "− "))


def _working(node: tree.Node, scope: SheetScope) -> str:
    rules = scope.profile.rules
    match node:
        case tree.Dice():
            kept, dropped = node.thrown(scope)
            gone = f" ({', '.join(map(str, dropped))} dropped)" if dropped else ""
            return (" + ".join(map(str, kept)) or "0") + gone
        case tree.Name(key):
            return f"{plain_figure(node.value(scope))} {phrases.name_of(rules, key)}"
        case tree.Call("if") if not has_dice(node.given[0]):
            return _working(node.branch(scope), scope)
    if not (has_dice(node) or isinstance(node, tree.Chain)):
        return plain_figure(int(node.value(scope)))
    terms = [_term(node, place, scope) for place in range(len(node.parts))]
    return phrases.put_together(rules, node, terms)


def _term(whole: tree.Node, place: int, scope: SheetScope) -> str:
    words = _working(whole.parts[place], scope)
    is_added = isinstance(whole, tree.Sum) and whole.signs[place] == "+"
    stands_apart = is_added or isinstance(whole, tree.Comparison)
    return f"({words})" if (" + " in words or " − " in words) and not stands_apart else words
