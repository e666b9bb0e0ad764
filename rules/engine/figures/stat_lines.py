"""Reading a monster from one line: "horde, small, spear d6, close, 3 HP, 1 armor"."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from rules import tags, weaknesses
from rules.engine.figures import forms
from rules.engine.state.pieces import Threat
from rules.schema.damage import Trait
from rules.schema.parts import Track
from rules.schema.ruleset import Ruleset
from rules.typed import clamp, folded, plain_signs

_SIZES = (4, 6, 8, 10, 12)
_DIE = r"([0-9]{0,2}) ?d([0-9]{1,3})"
# b[2d12]+5, w[2d6], 2d4 or d10+1. The +1 of "d6 +1 piercing" is not the die's.
_DICE = re.compile(
    rf"(?<!\w)(?:([bw]) ?\[ ?{_DIE} ?\]|{_DIE}\b)"
    r"(?: ?([+-]) ?([0-9]{1,2})\b(?! ?(?:pierc|armo|hp)))?"
)
_HP = re.compile(r"\b([0-9]{1,3}) ?hp\b|\bhp:? ?([0-9]{1,3})\b")
_ARMOR = re.compile(
    r"(?<![\w+])([0-9]{1,2})[ -]?armou?r\b|(?<!ignores )\barmou?r:? ?([0-9]{1,2})\b"
)
_PIERCING = re.compile(r"\b([0-9]{1,2})[ -]?piercing\b|\bpiercing:? ?([0-9]{1,2})\b")
_IGNORES_ARMOR = re.compile(r"\bignores?[ -]armou?r\b")

_ANY_NUMBER = re.compile("|".join(each.pattern for each in (_DICE, _HP, _ARMOR)), re.IGNORECASE)


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0
    # "b" keeps only the best die, and "w" the worst.
    keeps: str = ""

    def __str__(self) -> str:
        dice = f"{self.count if self.count > 1 else ''}d{self.sides}"
        bonus = f"{self.bonus:+}".replace("-", "−") if self.bonus else ""
        return (f"{self.keeps}[{dice}]" if self.keeps else dice) + bonus

    @property
    def strength(self) -> tuple[int, int]:
        """The most that it can come to, and then how likely that is."""
        most = self.sides * (1 if self.keeps else self.count) + self.bonus
        return most, {"b": self.count, "w": -self.count}.get(self.keeps, 0)


@dataclass(frozen=True)
class Edge:
    """What an attack does to armor."""

    piercing: int = 0
    ignores_armor: bool = False

    @classmethod
    def of(cls, words: str) -> "Edge":
        text = plain_signs(folded(words))
        return cls(_number(_PIERCING, text) or 0, bool(_IGNORES_ARMOR.search(text)))

    def __add__(self, other: "Edge") -> "Edge":
        return Edge(self.piercing + other.piercing, self.ignores_armor or other.ignores_armor)

    def __str__(self) -> str:
        piercing = f"{self.piercing} piercing" if self.piercing else ""
        return "ignores armor" if self.ignores_armor else piercing

    def against(self, armor: int) -> int:
        return 0 if self.ignores_armor else max(0, armor - self.piercing)


@dataclass(frozen=True)
class StatLine:
    dice: Dice | None = None
    edge: Edge = Edge()
    hp: int = 0
    armor: int = 0
    # What its traits add, such as "reach".
    words: tuple[str, ...] = ()
    # Dice that come off its damage, and whether damage to it is the better of two rolls.
    less: Dice | None = None
    exposed: bool = False

    def __bool__(self) -> bool:
        return bool(self.dice or self.hp or self.armor)

    @property
    def attack(self) -> str:
        return ", ".join(filter(None, [self._damage, str(self.edge)]))

    @property
    def _damage(self) -> str:
        return f"{self.dice} − {self.less}" if self.dice and self.less else str(self.dice or "")

    def __str__(self) -> str:
        damage, armor = self.dice and f"{self._damage} damage", self.armor and f"{self.armor} armor"
        parts = [damage, str(self.edge), self.hp and f"{self.hp} HP", armor, *self.words]
        parts += [weaknesses.EXPOSED] if self.exposed else []
        return ", ".join(str(part) for part in parts if part)


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(found[1] or found[2]) if found else None


def dice_in(line: str) -> Dice | None:
    found = _DICE.search(plain_signs(folded(line)))
    if found is None:
        return None
    keeps = found[1] or ""
    count, sides = found[2] or found[4] or 1, found[3] or found[5]
    bonus = int(found[6] + found[7]) if found[6] else 0
    return Dice(clamp(int(count), 1, 20), max(int(sides), 2), bonus, keeps)


def first_number(line: str) -> int | None:
    """Where its dice, HP or armor begin. "Agent D4" has none, unless more follow."""
    found = list(_ANY_NUMBER.finditer(line))
    is_a_name = len(found) == 1 and re.fullmatch(r"D[0-9]+", found[0][0].strip())
    return found[0].start() if found and not is_a_name else None


def _apart(line: str) -> tuple[str, list[str]]:
    """A line without its weaknesses, and those."""
    parts = line.split(",")
    weak = [weaknesses.plain(part) for part in parts if weaknesses.is_one(part)]
    return ",".join(part for part in parts if not weaknesses.is_one(part)), weak


def _armor_lost(weak: list[str]) -> int:
    return sum(int(found[1]) for found in map(weaknesses.LESS_ARMOR.fullmatch, weak) if found)


def weakened(line: str, weakness: str) -> str:
    """Lost armor adds up, and any other weakness is there or not."""
    rest, weak = _apart(line)
    weak = [*weak, weakness]
    lost = min(_armor_lost(weak), 99)
    others = dict.fromkeys(each for each in weak if not weaknesses.LESS_ARMOR.fullmatch(each))
    words = [*([f"-{lost} armor"] if lost else []), *others]
    return ", ".join([rest, *(each.replace("-", "−") for each in words)])


def read(rules: Ruleset, line: str) -> StatLine:
    rest, weak = _apart(line)
    whole = _read(rules, rest)
    return replace(
        whole,
        armor=max(0, whole.armor - _armor_lost(weak)),
        less=next(filter(None, map(dice_in, weak)), None),
        exposed=weaknesses.EXPOSED in weak,
    )


def _read(rules: Ruleset, line: str) -> StatLine:
    """What is typed stands, and traits supply the rest."""
    known, said = rules.damage.traits if rules.damage else {}, tags.read(line)
    traits = [trait for key, trait in known.items() if tags.find(said, key)]
    if not any(trait.die for trait in traits):
        traits = []
    text, dice = plain_signs(folded(line)), dice_in(line)
    hp = _number(_HP, text)
    # A line that gives its damage and hit points is whole, and has no armor if it names none.
    armor = _number(_ARMOR, _HP.sub("", text))
    if armor is None:
        armor = 0 if dice and hp else _built_armor(traits)
    if hp is None:
        hp = max(1, sum(trait.hp for trait in traits)) if traits else 0
    if dice:
        return StatLine(dice, Edge.of(line), hp, armor)
    edge = Edge.of(line) + Edge(sum(trait.piercing for trait in traits))
    words = dict.fromkeys(word for trait in traits for word in trait.tags)
    return StatLine(_built_dice(traits), edge, hp, armor, tuple(words))


def _built_armor(traits: list[Trait]) -> int:
    highest = max((trait.armor for trait in traits), default=0)
    return max(0, highest + sum(trait.more_armor for trait in traits))


def _built_dice(traits: list[Trait]) -> Dice | None:
    if not traits:
        return None
    sides = max(trait.die or 0 for trait in traits)
    if sides in _SIZES:
        size = _SIZES.index(sides) + sum(trait.steps for trait in traits)
        sides = _SIZES[clamp(size, 0, len(_SIZES) - 1)]
    kept = {trait.keeps[0] for trait in traits if trait.keeps}
    keeps = kept.pop() if len(kept) == 1 else ""
    return Dice(2 if keeps else 1, sides, sum(trait.damage for trait in traits), keeps)


def field_of(rules: Ruleset, threat: Threat) -> str:
    """Which field of its form holds its stat line, if any does."""
    return next((key for key, f in forms.of(rules, threat).fields.items() if f.stat_line), "")


def of(rules: Ruleset, threat: Threat) -> StatLine:
    line = threat.fields.get(field_of(rules, threat)) if rules.damage and threat.fields else ""
    return read(rules, line) if line else StatLine()


def track_of(rules: Ruleset, threat: Threat) -> Track | None:
    most = of(rules, threat).hp
    return _track(rules.name_of(rules.damage.track), most) if rules.damage and most else None


@lru_cache(maxsize=200)
def _track(name: str, most: int) -> Track:
    return Track.model_construct(name=name, shape="counter", max=most)
