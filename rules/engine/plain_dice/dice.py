"""Plain dice: what they add up to. `dice_notation` reads them from what people type."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Die

MAX_DICE, MAX_SIDES = 50, 1000
# Further dice that one group may throw by exploding or rerolling.
MAX_EXTRA_DICE = 50
MAX_TOTAL = 999_999


class Part(NamedTuple):
    """An amount that is added or taken away, and the words for it."""

    negative: bool
    amount: int
    words: str

    @classmethod
    def of(cls, value: int, after: str = "") -> "Part":
        return cls(value < 0, abs(value), f"{abs(value)}{after}")


def total(parts: list[Part]) -> int:
    return sum(-part.amount if part.negative else part.amount for part in parts)


def working(parts: list[Part]) -> str:
    signed = " ".join(f"{'−' if part.negative else '+'} {part.words}" for part in parts)
    return signed.removeprefix("+ ")


@dataclass
class Number:
    value: int
    name: str = ""

    def thrown(self, die: Die) -> list[Part]:
        return [Part.of(self.value, f" {self.name}".rstrip())]


@dataclass
class Dice:
    count: int
    sides: int
    # Fate dice have three sides: −1, 0 and +1.
    fate: bool = False
    # How many count (or, below zero, how many do not), and whether those are the lowest.
    keep: int | None = None
    keep_lowest: bool = False
    # The highest face brings another die.
    explodes: bool = False
    # A face that is thrown again: until it changes, or only once.
    reroll: int | None = None
    reroll_once: bool = False

    def thrown(self, die: Die) -> list[Part]:
        faces, rerolled = self._faces(die)
        order = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.keep_lowest)
        kept = sorted(order[: self.keep])
        dropped = [face for place, face in enumerate(faces) if place not in kept]
        notes = [
            f"{', '.join(map(str, gone)).replace('-', '−')} {how}"
            for how, gone in (("rerolled", rerolled), ("dropped", dropped))
            if gone
        ]
        parts = [Part.of(faces[place], self._mark(faces[place])) for place in kept]
        if notes:
            parts[-1] = parts[-1]._replace(words=f"{parts[-1].words} ({'; '.join(notes)})")
        return parts

    def _mark(self, face: int) -> str:
        return "!" if self.explodes and face == self.sides else ""

    def _faces(self, die: Die) -> tuple[list[int], list[int]]:
        """Those that stand, and those that were thrown again."""
        faces: list[int] = []
        rerolled: list[int] = []
        wanted, spare = self.count, MAX_EXTRA_DICE
        while len(faces) < wanted:
            face = die(self.sides)
            while face == self.reroll and spare:
                spare -= 1
                rerolled.append(face)
                face = die(self.sides)
                if self.reroll_once:
                    break
            if self.explodes and face == self.sides and spare:
                wanted, spare = wanted + 1, spare - 1
            faces.append(face - 2 if self.fate else face)
        return faces, rerolled


@dataclass
class Sum:
    # Each with whether it is taken away.
    terms: list[tuple[bool, "Term"]]

    def thrown(self, die: Die) -> list[Part]:
        return [
            part._replace(negative=part.negative != minus)
            for minus, term in self.terms
            for part in term.thrown(die)
        ]


@dataclass
class Product:
    """Times, or divided by and rounded down."""

    left: "Term"
    right: "Term"
    divides: bool

    def thrown(self, die: Die) -> list[Part]:
        sides = self.left.thrown(die), self.right.thrown(die)
        left, right = map(total, sides)
        if self.divides and right == 0:
            raise Refusal("bad-dice", "That roll divides by 0.")
        value = left // right if self.divides else left * right
        words = f" {'÷' if self.divides else '×'} ".join(map(_bracketed, sides))
        return [Part(False, value, words)]


def _bracketed(parts: list[Part]) -> str:
    alone = len(parts) == 1 and not parts[0].negative and " " not in parts[0].words
    return working(parts) if alone else f"({working(parts)})"


Term = Number | Dice | Sum | Product


@dataclass
class Throw:
    working: str
    total: int


def throw(term: Term, die: Die) -> Throw:
    parts = term.thrown(die)
    if abs(total(parts)) > MAX_TOTAL:
        raise Refusal(
            "bad-dice", f"That roll comes to more than {MAX_TOTAL:,}, the most that Sitch counts."
        )
    return Throw(working(parts), total(parts))
