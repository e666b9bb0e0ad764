"""A roll of damage or healing: its parts, the bonuses on it, and the working."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.engine.core.amounts import phrases
from rules.engine.core.custom_moves import find_move
from rules.engine.core.effects import Situation
from rules.engine.figures.stat_lines import Edge
from rules.engine.moves import modifiers
from rules.engine.state.pieces import Holder, Roll
from rules.engine.state.table import Die
from rules.expressions.written import expression
from rules.schema.features import DamageBonus

_MOST_TIMES = 9
# Among a situation's values: that its damage and healing are doubled, or maximized.
CHANGED = ":changed"


class Part(NamedTuple):
    amount: int | str
    # Where it comes from, unless it is the roll itself.
    name: str = ""

    @property
    def has_dice(self) -> bool:
        return isinstance(self.amount, str) and expression(self.amount).throws


class Thrown(NamedTuple):
    total: int
    working: str

    @property
    def in_brackets(self) -> str:
        return "" if self.working == str(self.total) else f" ({self.working})"

    def explained(self, edge: Edge) -> str:
        """Its working, if that says more than the total, and what it does about armor."""
        return ", ".join(filter(None, [self.in_brackets.strip(" ()"), str(edge)]))


def bonuses(
    situation: Situation, kind: Literal["deals", "heals"], subject: Holder | None = None
) -> list[DamageBonus]:
    """Those that count or could be switched on, for the character who acts."""
    table, profile = situation.table, situation.profile
    move, roll = find_move(table, situation.move), table.find(Roll, situation.roll)

    def applies(bonus: DamageBonus) -> bool:
        if bonus.to and not (move and modifiers.concerns(bonus.to, situation.move, move)):
            return False
        if bonus.from_total is not None and not (roll and roll.total >= bonus.from_total):
            return False
        if bonus.to_others and subject and subject.id == situation.actor.id:
            return False
        return situation.meets(bonus.when) and (not bonus.per or profile.number(bonus.per) > 0)

    return [b for feature in profile.features for b in getattr(feature, kind) if applies(b)]


def own_die(counted: list[DamageBonus]) -> list[Part]:
    sides = max((bonus.die or 0 for bonus in counted), default=0)
    return [Part(f"d{sides}")] if sides else []


@dataclass
class Sum:
    situation: Situation
    base: list[Part]
    bonuses: list[DamageBonus] = field(default_factory=list)

    @property
    def parts(self) -> list[Part]:
        profile, parts = self.situation.profile, list(self.base)
        for bonus in self.bonuses:
            times = min(profile.number(bonus.per), _MOST_TIMES) if bonus.per else 1
            parts += [Part(bonus.add, bonus.name)] * times
        return [part for part in parts if self._figure(part) != "0"]

    @property
    def changes(self) -> list[str]:
        found = [self.situation.values.get(CHANGED), *(bonus.changes for bonus in self.bonuses)]
        return list(dict.fromkeys(filter(None, found)))

    def _figure(self, part: Part) -> str:
        """Its dice, or else the number that it comes to."""
        if part.has_dice:
            return re.sub(r"\b1d", "d", phrases.amount(self.situation.table.rules, part.amount))
        return str(self.situation.amount(part.amount)).replace("-", "−")

    def __str__(self) -> str:
        """Before it is thrown: "d10 + 1 + d4"."""
        return _joined([self._figure(part) for part in self.parts]) + _remarks(self.changes)

    def thrown(self, die: Die | None = None) -> Thrown:
        """With no die, they fall as the situation's own do, and the same way if it is run again."""
        tries = 2 if "best-of-two" in self.changes else 1
        throws = [self._once(die) for _ in range(tries)]
        total, working = max(throws)
        remarks = [each for each in self.changes if each != "best-of-two"]
        remarks += [f"better than {min(throws).total}"] * (tries - 1)
        return Thrown(total * (2 if "doubled" in remarks else 1), working + _remarks(remarks))

    def _once(self, die: Die | None) -> Thrown:
        total, words = 0, []
        for part in self.parts:
            throw = self.situation.throw(part.amount, int if "maximized" in self.changes else die)
            total += throw.total
            figure = str(throw.total).replace("-", "−")
            dice = f" on {self._figure(part).lstrip('−')}" if part.has_dice else ""
            words.append(f"{figure}{dice}" + (f" for {part.name}" if part.name else ""))
        return Thrown(max(0, total), _joined(words))


def _joined(figures: list[str]) -> str:
    return " + ".join(figures).replace("+ −", "− ") or "0"


def _remarks(words: list[str]) -> str:
    return "".join(f", {word.replace('-', ' ')}" for word in words)


def note_on_the_roll(situation: Situation, text: str) -> None:
    """The roll's card is what its player is looking at."""
    if roll := situation.table.find(Roll, situation.roll):
        roll.chosen.append(text)
