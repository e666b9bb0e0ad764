"""An expression as a pack wrote it, kept with what it was read as."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Self

from rules.expressions import tree
from rules.expressions.parsing import parse
from rules.typed import folded, plain_signs

# The kind of key that a name is, as `defined_keys` lists them.
ANY_NAME = "flag, track or setting"
# What a text leaves to be filled in: `{name}`, `{one|other}` or `{level + 7}`.
BLANK = re.compile(r"\{([^{}\n]{1,300})\}")


class Expression(str):
    """It is its own text, so one that is only a name serves as that key."""

    node: tree.Node
    # The names that it reads, with "target" if it reads anything of theirs.
    names: frozenset[str]
    throws: bool

    def __new__(cls, text: str, node: tree.Node | None = None) -> Self:
        made = super().__new__(cls, text)
        made.node = node or parse(text)
        made.names = frozenset(_names(made.node))
        made.throws = has_dice(made.node)
        return made

    @property
    def is_a_name(self) -> bool:
        return isinstance(self.node, tree.Name)

    def references(self) -> Iterator[tuple[str, str]]:
        """Each key that must exist, after its kind."""
        for node in self.node.all():
            match node:
                case tree.Name(key):
                    yield ANY_NAME, key
                case tree.Has(key):
                    yield "move, playbook or kit", key
                case tree.Count(key, named):
                    yield "list or kit" if named else "list, kit or relation", key
                case tree.Total(key, column):
                    yield "list", key
                    yield ("column", column) if column else ("list with a number", key)
                case tree.Lookup(key):
                    yield "lookup", key


def _names(node: tree.Node) -> Iterator[str]:
    if isinstance(node, tree.OfTarget):
        yield "target"
    elif isinstance(node, tree.Name):
        yield node.key
    else:
        for part in node.parts:
            yield from _names(part)


def has_dice(node: tree.Node) -> bool:
    return any(isinstance(each, tree.Dice) for each in node.all())


def expression(text: str) -> Expression:
    """One from a pack was read when it loaded. Any other text is read now."""
    return text if isinstance(text, Expression) else _read(text)


@lru_cache(maxsize=2048)
def _read(text: str) -> Expression:
    is_no_key = re.fullmatch("-.*|[0-9d-]*[0-9]", text)
    return Expression(text, None if is_no_key else simplest(text))


def simplest(text: str) -> tree.Node | None:
    """Read `charged`, `not charged` or `ammo < 6` with no word reserved.

    A key may be `d6`, `or` or `10`, and these forms still reach it.
    """
    plain = plain_signs(folded(text))
    if found := re.fullmatch(r"(not )?([\w-]+)", plain):
        name = tree.Name(found[2])
        return tree.Call("not", (name,)) if found[1] else name
    if found := re.fullmatch(r"([\w-]+) ?(!=|<=|>=|=|<|>) ?(?:([+-]?[0-9]{1,3})|([\w-]+))", plain):
        right = tree.Name(found[4]) if found[4] else tree.Number(int(found[3]))
        return tree.Comparison(tree.Name(found[1]), found[2], right)
    return None
