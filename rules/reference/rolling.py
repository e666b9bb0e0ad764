"""Words for what changes a roll besides adding to it, and for what a roll sets off."""

from collections.abc import Iterator

from rules.engine.core.amounts import phrases
from rules.engine.moves import modifiers, totals
from rules.reference import wording
from rules.reference.layout import Row
from rules.reference.wording import lowered, sentences
from rules.schema import effects
from rules.schema.base import walk
from rules.schema.dice import Twist
from rules.schema.features import Bonus, Boost, Feature, Trigger
from rules.schema.references import MOVE_MADE, ROLLED
from rules.schema.ruleset import Ruleset
from rules.typed import capital, listed, signed, with_article

_WHO = {"everyone": "everyone: ", "others": "the others: ", "target": "they: "}


def basics(rules: Ruleset) -> str:
    count = rules.dice.count
    parts = [part for _, part in walk(rules)]
    has_edges = any(
        isinstance(part, effects.Lend) or (isinstance(part, Twist) and part.grants)
        for part in parts
    )
    edges = (
        f"With advantage, roll {count + 1} dice and drop the lowest. With disadvantage, drop the "
        "highest. If you have both, they cancel."
    )
    return sentences(
        f"Roll {rules.dice} and add a stat.", cap(rules.cap), edges if has_edges else ""
    )


def cap(ends: list[int] | None) -> str:
    return f"All that you add counts as {signed(ends[0])} to {signed(ends[1])}." if ends else ""


def passive_rules(rules: Ruleset, feature: Feature) -> list[Row]:
    """A row for each twist, and for each trigger of a roll whose effects can be put in words."""
    twists: list[Bonus | Boost] = [*feature.bonuses, *feature.boosts]
    rows = [Row(capital(each.name), _twist(rules, each)) for each in twists if not each.only_adds]
    for trigger in feature.triggers:
        if trigger.is_of_a_roll and (does := "; ".join(_done(rules, trigger.effects))):
            rows.append(Row(_event(rules, trigger), f"{capital(does)}{_where(rules, trigger)}."))
    return rows


def _twist(rules: Ruleset, twist: Bonus | Boost) -> str:
    added = twist.add if isinstance(twist.add, int) else 0
    does = totals.effect_of(totals.twisted(modifiers.fixed(twist.name, added), twist))
    does = does.replace("becomes", "the total becomes").replace("at least", "a total of at least")
    does = does if twist.at_least is not None else does.replace("at most", "a total of at most")
    cost = "; ".join(_done(rules, twist.cost)) if isinstance(twist, Boost) else ""
    return sentences(f"{capital(does)}{_where(rules, twist)}.", cost and f"Cost: {cost}.")


def _where(rules: Ruleset, rule: Bonus | Boost | Trigger) -> str:
    names = [rules.moves[key].name if key in rules.moves else f"{key} moves" for key in rule.to]
    when = "" if isinstance(rule, Boost) else wording.conditions(rules, rule.when)
    return (f", on {listed(names, 'or')}" if names else "") + (
        f" ({lowered(when)})" if when else ""
    )


def _event(rules: Ruleset, trigger: Trigger) -> str:
    if trigger.event == MOVE_MADE:
        return "When you make a move"
    stat = trigger.event.removesuffix(f" {ROLLED}")
    if stat != trigger.event:
        return f"When you roll {lowered(rules.name_of(stat))}"
    return f"On {with_article(trigger.event)}"


def _done(rules: Ruleset, caused: list[effects.Effect]) -> Iterator[str]:
    for effect in caused:
        if words := "" if effect.when else _effect(rules, effect):
            yield _WHO.get(effect.who, "") + words


def _effect(rules: Ruleset, effect: effects.Effect) -> str:
    match effect:
        case effects.Mark(mark=key, by=by):
            return f"mark {phrases.amount(rules, by)} {lowered(rules.name_of(key))}"
        case effects.Erase(erase=key, by=by):
            return f"erase {phrases.amount(rules, by)} {lowered(rules.name_of(key))}"
        case effects.Relate(relate=key, by=int(by), exactly=False):
            return f"{'gain' if by > 0 else 'spend'} {abs(by)} {rules.name_of(key)}"
        case effects.Gain(gain=key):
            return f"gain “{rules.flags[key].name}”"
        case effects.Lose(lose=key):
            return f"lose “{rules.flags[key].name}”"
        case effects.Ask(ask=key):
            return f"answer “{rules.choices[key].name}”"
    return ""
