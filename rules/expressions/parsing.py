"""Reading an expression. Whether its names exist is for the pack's schema to check.

either   both, with `or` between
both     denial, with `and` between
denial   `not` denial, or a sum, or two sums compared
sum      product, with + or − between
product  atom, with * or / between
atom     a number, dice, a name, function(either, …), target.atom, or (either)
"""

import re
from collections.abc import Callable
from functools import lru_cache

from rules.expressions import tree
from rules.expressions.tree import MOST, MOST_DICE, MOST_SIDES, Node
from rules.typed import folded, listed, plain_signs

MAX_LENGTH = 300
MAX_NESTING = 6

# The least and the most that each takes.
_OF_NUMBERS = {"min": (2, 20), "max": (2, 20), "half": (1, 1), "half-up": (1, 1), "if": (3, 3)}
FUNCTIONS = (*_OF_NUMBERS, "best", "worst", "dice", "has", "count", "sum")
_EXAMPLES = {
    "min": "min(level, 3)",
    "max": "max(level, 3)",
    "if": "if(level > 5, 2, 1)",
    "dice": "dice(level, 6)",
}
_JOINERS = ("and", "or", "not")
_SIGNS = {"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "==": "="}
_DICE = r"([0-9]*)d([0-9]+)"
# A hyphen after a number or dice is a minus. Anywhere else in a word, it is part of a key.
_TOKEN = re.compile(
    r"(?:[0-9]*d)?[0-9]+(?!\w)|\w+(?:-\w+)*|'[^']*'|\"[^\"]*\"|[<>!=]=|\S",
)


@lru_cache(maxsize=4096)
def parse(written: str) -> Node:
    """Raises a ValueError that says what is wrong."""
    if len(written) > MAX_LENGTH:
        raise ValueError(f"an expression is at most {MAX_LENGTH} characters long")
    return _Parser(written).whole()


class _Parser:
    def __init__(self, written: str) -> None:
        self.written = written
        found = _TOKEN.findall(plain_signs(folded(written)))
        self.tokens = [_SIGNS.get(token, token) for token in found]
        self.at = self.nesting = 0

    def whole(self) -> Node:
        node = self._either()
        if self._next:
            raise self._fault("a sign such as +, or `and`")
        return node

    @property
    def _next(self) -> str:
        return self.tokens[self.at] if self.at < len(self.tokens) else ""

    def _take(self, *wanted: str) -> str:
        token = self._next
        if token not in wanted:
            return ""
        self.at += 1
        return token

    def _need(self, token: str) -> None:
        if not self._take(token):
            raise self._fault(f"“{token}”")

    def _fault(self, expected: str) -> ValueError:
        where = f"where it has “{self._next[:20]}”" if self._next else "at its end"
        return ValueError(f"“{self.written}” needs {expected} {where}")

    def _nested(self, read: Callable[[], Node]) -> Node:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise ValueError(f"an expression nests at most {MAX_NESTING} deep")
        node = read()
        self.nesting -= 1
        return node

    def _either(self) -> Node:
        return self._joined("or", lambda: self._joined("and", self._denial))

    def _joined(self, word: str, read: Callable[[], Node]) -> Node:
        parts = [read()]
        while self._take(word):
            parts.append(read())
        return tree.Call(word, tuple(parts)) if parts[1:] else parts[0]

    def _denial(self) -> Node:
        if self._take("not"):
            return tree.Call("not", (self._nested(self._denial),))
        left = self._sum()
        if sign := self._take(*tree.COMPARISONS):
            return tree.Comparison(left, sign, self._sum())
        return left

    def _sum(self) -> Node:
        signs, terms = ["+"], [self._product()]
        while sign := self._take("+", "-"):
            signs.append(sign)
            terms.append(self._product())
        return tree.Sum(tuple(signs), tuple(terms)) if terms[1:] else terms[0]

    def _product(self) -> Node:
        signs, terms = ["*"], [self._signed()]
        while sign := self._take("*", "/"):
            signs.append(sign)
            terms.append(self._signed())
            if sign == "/" and terms[-1] == tree.Number(0):
                raise ValueError(f"“{self.written}” divides by 0")
        return tree.Product(tuple(signs), tuple(terms)) if terms[1:] else terms[0]

    def _signed(self) -> Node:
        if self._take("+", "-") != "-":
            return self._atom()
        atom = self._atom()
        if isinstance(atom, tree.Number):
            return tree.Number(-atom.number)
        return tree.Sum(("-",), (atom,))

    def _atom(self) -> Node:
        if self._take("("):
            node = self._nested(self._either)
            self._need(")")
            return node
        if re.fullmatch("[0-9]+", self._next):
            return tree.Number(self._number())
        if re.fullmatch(_DICE, self._next):
            return self._dice()
        word = self._word("a number, dice or a name")
        if word == "target" and self._take("."):
            read = self._named(self._word("a name"))
            if not isinstance(read, tree.Name | tree.Has | tree.Count | tree.Total):
                raise ValueError("`target.` goes before a name, `has`, `count` or `sum`")
            return tree.OfTarget(read)
        return self._named(word)

    def _word(self, expected: str) -> str:
        if not re.match(r"\w", self._next) or self._next in _JOINERS:
            raise self._fault(expected)
        return self._take(self._next)

    def _number(self) -> int:
        if not re.fullmatch("[0-9]+", self._next):
            raise self._fault("a number")
        number = int(self._take(self._next))
        if number > MOST:
            raise ValueError(f"a number in an expression is at most {MOST:,}")
        return number

    def _dice(self) -> tree.Dice:
        found = re.fullmatch(_DICE, self._next)
        if not found:
            raise self._fault("dice, such as 2d6,")
        self.at += 1
        count, sides = int(found[1] or 1), int(found[2])
        if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
            raise ValueError(f"throw 1 to {MOST_DICE} dice, with 2 to {MOST_SIDES} sides each")
        return tree.Dice(tree.Number(count), tree.Number(sides))

    def _named(self, word: str) -> Node:
        if not self._take("("):
            return tree.Name(word)
        node = self._nested(lambda: self._function(word))
        self._need(")")
        return node

    def _function(self, name: str) -> Node:
        match name:
            case "has":
                return tree.Has(self._word("the key of a move, a playbook or a kit"))
            case "count":
                key = self._word("the key of a list")
                return tree.Count(key, self._quoted() if self._take(",") else "")
            case "sum":
                key = self._word("the key of a list")
                return tree.Total(key, self._word("a column") if self._take(".") else "")
            case "best" | "worst":
                return self._kept(worst=name == "worst")
            case "dice":
                count, sides = self._given(name, 2, 2)
                return tree.Dice(count, sides)
        if name in _OF_NUMBERS:
            return tree.Call(name, self._given(name, *_OF_NUMBERS[name]))
        return tree.Lookup(name, *self._given(name, 1, 1))

    def _given(self, name: str, least: int, most: int) -> tuple[Node, ...]:
        given = [self._either()]
        while self._take(","):
            given.append(self._either())
        if least <= len(given) <= most:
            return tuple(given)
        if name in FUNCTIONS:
            raise ValueError(f"write `{name}` like {_EXAMPLES.get(name, f'{name}(level)')}")
        functions = listed(list(FUNCTIONS))
        raise ValueError(f"a lookup takes one number, and the functions are {functions}")

    def _quoted(self) -> str:
        if not re.fullmatch(r"(['\"]).+\1", self._next):
            raise self._fault("an item's name in quotes")
        return self._take(self._next)[1:-1].strip()

    def _kept(self, *, worst: bool) -> tree.Dice:
        dice = self._atom()
        if not isinstance(dice, tree.Dice):
            raise ValueError("write `best` and `worst` like best(2d6), or best(3d6, 2) to keep two")
        keep = self._number() if self._take(",") else 1
        if not 1 <= keep <= (dice.count.number if isinstance(dice.count, tree.Number) else keep):
            raise ValueError(f"“{self.written}” cannot keep {keep} of those dice")
        return tree.Dice(dice.count, dice.sides, keep, worst)
