"""Putting the format's numbers and conditions into the words of the table."""

import operator
from collections.abc import Iterable

from rules.engine.core.clocks import reading
from rules.engine.core.derived import tag_names
from rules.schema import effects
from rules.schema.base import comparison
from rules.schema.parts import Weapon
from rules.schema.ruleset import Ruleset
from rules.typed import capital, listed

_COMPARED: dict[object, str] = {
    operator.eq: "at {}",
    operator.ne: "not at {}",
    operator.lt: "under {}",
    operator.le: "at most {}",
    operator.gt: "over {}",
    operator.ge: "at least {}",
}
_FACTS = {"battle": "in battle", "suit": "with a suit", "others": "with other characters in play"}


def lowered(name: str) -> str:
    """A name within a sentence. One like XP or Take Damage keeps its capitals."""
    return name.lower() if name[1:] == name[1:].lower() and name[:1].isascii() else name


def conditions(rules: Ruleset, written: Iterable[str]) -> str:
    return capital(", ".join(dict.fromkeys(_condition(rules, each) for each in written)))


def _condition(rules: Ruleset, written: str) -> str:
    key, compare, number = comparison(written)
    systems = rules.suit.systems if rules.suit else {}
    switch = rules.flags.get(key) or rules.settings.get(key) or systems.get(key)
    if switch or key in _FACTS:
        name = lowered(switch.name) if switch else _FACTS[key]
        holds = compare(1, number if isinstance(number, int) else 0)
        return name if holds else f"not {name}"
    if isinstance(number, str):
        amount = lowered(rules.name_of(number))
    else:
        amount = reading(rules.tracks[key], number) if key in rules.tracks else str(number)
    return f"{lowered(rules.name_of(key))} {_COMPARED[compare].format(amount)}"


def needs(rules: Ruleset, keys: Iterable[str]) -> str:
    return conditions(rules, (when for key in keys for when in rules.requirements[key].when))


def marks(rules: Ruleset, caused: Iterable[effects.Effect]) -> str:
    """The marking among some effects, like "mark 1 experience"."""
    return listed(
        [
            f"mark {effect.by} {lowered(rules.name_of(effect.mark))}"
            for effect in caused
            if isinstance(effect, effects.Mark) and effect.who == "self" and not effect.when
        ]
    )


def weapon_line(rules: Ruleset, weapon: Weapon) -> str:
    plus = f" + {lowered(rules.name_of(weapon.plus))}" if weapon.plus else ""
    return ", ".join([f"{weapon.harm} harm{plus}", *tag_names(rules, weapon.tags)])


def how_many(least: int, most: int) -> str:
    if least >= most:
        return str(most)
    return f"{least} to {most}" if least else f"up to {most}"


def sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))
