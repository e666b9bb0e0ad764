"""The parts of an expression, and what each comes to. True is 1, and false is 0."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from rules.typed import clamp

# The most that a sheet stores, and so that an expression comes to, either way.
MOST = 9999
MOST_DICE, MOST_SIDES = 20, 100
_MOST_ON_THE_WAY = MOST**3

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Scope(Protocol):
    """What an expression reads: a character, as they stand."""

    def value(self, name: str) -> int: ...
    def has(self, key: str) -> bool: ...
    def count(self, list_key: str, named: str) -> int: ...
    def total(self, list_key: str, column: str) -> int: ...
    def look_up(self, lookup: str, number: int) -> int: ...
    def faces(self, dice: "Dice", count: int, sides: int) -> list[int]: ...
    def target(self) -> "Scope | None": ...


class Node:
    def value(self, scope: Scope) -> int:
        raise NotImplementedError

    @property
    def parts(self) -> tuple["Node", ...]:
        return ()

    def all(self) -> Iterator["Node"]:
        """This and everything within it."""
        yield self
        for part in self.parts:
            yield from part.all()


@dataclass(frozen=True)
class Number(Node):
    number: int

    def value(self, scope: Scope) -> int:
        return self.number


@dataclass(frozen=True)
class Name(Node):
    key: str

    def value(self, scope: Scope) -> int:
        return scope.value(self.key)


@dataclass(frozen=True)
class Has(Node):
    """A move, a playbook or a kit."""

    key: str

    def value(self, scope: Scope) -> int:
        return scope.has(self.key)


@dataclass(frozen=True)
class Count(Node):
    list_key: str
    # Only the items of this name, or the kits with this tag or option.
    named: str = ""

    def value(self, scope: Scope) -> int:
        return scope.count(self.list_key, self.named)


@dataclass(frozen=True)
class Total(Node):
    list_key: str
    # Left out, the list's own number.
    column: str = ""

    def value(self, scope: Scope) -> int:
        return scope.total(self.list_key, self.column)


@dataclass(frozen=True)
class OfTarget(Node):
    read: Node

    def value(self, scope: Scope) -> int:
        target = scope.target()
        return self.read.value(target) if target else 0

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.read,)


@dataclass(frozen=True)
class Lookup(Node):
    lookup: str
    number: Node

    def value(self, scope: Scope) -> int:
        return scope.look_up(self.lookup, self.number.value(scope))

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.number,)


# Two that are written alike are still two throws, so each equals only itself.
@dataclass(frozen=True, eq=False)
class Dice(Node):
    count: Node
    sides: Node
    # How many count, if not all, and whether those are the lowest.
    keep: int | None = None
    worst: bool = False

    def value(self, scope: Scope) -> int:
        return sum(self.thrown(scope)[0])

    def thrown(self, scope: Scope) -> tuple[list[int], list[int]]:
        """The faces that count, and those that are dropped."""
        count = clamp(self.count.value(scope), 0, MOST_DICE)
        sides = min(self.sides.value(scope), MOST_SIDES)
        faces = scope.faces(self, count, sides) if sides > 0 else []
        if self.keep is None:
            return faces, []
        ranked = sorted(faces, reverse=not self.worst)
        return ranked[: self.keep], ranked[self.keep :]

    @property
    def parts(self) -> tuple[Node, ...]:
        return self.count, self.sides


@dataclass(frozen=True)
class Chain(Node):
    """Terms of one rank, worked from the left. The first sign of a sum may be a minus."""

    signs: tuple[str, ...]
    terms: tuple[Node, ...]

    @property
    def parts(self) -> tuple[Node, ...]:
        return self.terms


class Sum(Chain):
    def value(self, scope: Scope) -> int:
        total = 0
        for sign, term in zip(self.signs, self.terms, strict=True):
            total += -term.value(scope) if sign == "-" else term.value(scope)
        return total


class Product(Chain):
    def value(self, scope: Scope) -> int:
        total = 1
        for sign, term in zip(self.signs, self.terms, strict=True):
            by = term.value(scope)
            if sign == "*":
                total = clamp(total * by, -_MOST_ON_THE_WAY, _MOST_ON_THE_WAY)
            else:
                # A sheet must still be drawn while a divisor stands at 0.
                total = total // by if by else 0
        return total


@dataclass(frozen=True)
class Comparison(Node):
    left: Node
    sign: str
    right: Node

    def value(self, scope: Scope) -> int:
        return COMPARISONS[self.sign](self.left.value(scope), self.right.value(scope))

    @property
    def parts(self) -> tuple[Node, ...]:
        return self.left, self.right


@dataclass(frozen=True)
class Call(Node):
    """`and`, `or`, `not`, or one of the functions of numbers."""

    function: str
    given: tuple[Node, ...]

    def value(self, scope: Scope) -> int:
        if self.function == "if":
            return self.branch(scope).value(scope)
        return _FUNCTIONS[self.function](part.value(scope) for part in self.given)

    def branch(self, scope: Scope) -> Node:
        condition, then, otherwise = self.given
        return then if condition.value(scope) else otherwise

    @property
    def parts(self) -> tuple[Node, ...]:
        return self.given


_FUNCTIONS: dict[str, Callable[[Iterator[int]], int]] = {
    "and": all,
    "or": any,
    "not": lambda values: not next(values),
    "min": min,
    "max": max,
    "half": lambda values: next(values) // 2,
    "half-up": lambda values: (next(values) + 1) // 2,
}


def worked_out(node: Node, scope: Scope) -> int:
    return clamp(int(node.value(scope)), -MOST, MOST)
