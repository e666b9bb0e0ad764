"""Putting the format's numbers and conditions into the words of the table."""

from collections.abc import Iterable

from rules.engine.core.amounts import phrases
from rules.engine.core.amounts.phrases import lowered as lowered
from rules.engine.core.derived import tag_names
from rules.schema import effects
from rules.schema.parts import Weapon
from rules.schema.ruleset import Ruleset
from rules.typed import capital, listed


def conditions(rules: Ruleset, written: Iterable[str]) -> str:
    clauses = list(dict.fromkeys(phrases.condition(rules, each) for each in written))
    joiner = "; " if any(" or " in clause for clause in clauses) else ", "
    return capital(joiner.join(clauses))


def needs(rules: Ruleset, keys: Iterable[str]) -> str:
    return conditions(rules, (when for key in keys for when in rules.requirements[key].when))


def marks(rules: Ruleset, caused: Iterable[effects.Effect]) -> str:
    """The marking among some effects, like "mark 1 experience"."""
    return listed(
        [
            f"mark {phrases.amount(rules, effect.by)} {lowered(rules.name_of(effect.mark))}"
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
