"""The triggers that a roll sets off: by the stat that it adds, and by its grade."""

from collections.abc import Collection, Iterable

from rules.engine.core.effects import Situation
from rules.engine.moves import modifiers
from rules.schema.effects import Effect
from rules.schema.features import Trigger
from rules.schema.moves import Move
from rules.schema.references import GRADE_EVENTS, MOVE_MADE, ROLLED
from rules.schema.ruleset import Ruleset


def of_grade(situation: Situation, move: Move, grade: str) -> list[str]:
    """Those that a result would set off now, by where they stand in the rules."""
    return _hearing(situation, move, _events(grade))


def announce_stat(situation: Situation, move: Move, stat: str) -> None:
    """No change of tier takes these back."""
    rules = situation.table.rules
    # A score and the modifier that it rolls are one stat.
    added = modifiers.rolled_as(rules, stat)
    names = [added, *(key for key in rules.stats if modifiers.rolled_as(rules, key) == added)]
    keys = _hearing(situation, move, [f"{name} {ROLLED}" for name in names])
    situation.run(effects_of(rules, keys))


def announce_move(situation: Situation, move: Move) -> None:
    """These come before any result, and no change of tier takes them back."""
    situation.run(effects_of(situation.table.rules, _hearing(situation, move, [MOVE_MADE])))


def still_due(rules: Ruleset, keys: Iterable[str], grade: str) -> list[str]:
    """Of those that one grade set off, the ones that this grade would have too."""
    triggers = dict(rules.roll_triggers)
    return [key for key in keys if key in triggers and triggers[key].event in _events(grade)]


def are_known(rules: Ruleset, keys: Iterable[str]) -> bool:
    return dict(rules.roll_triggers).keys() >= set(keys)


def effects_of(rules: Ruleset, keys: Iterable[str]) -> list[Effect]:
    triggers = dict(rules.roll_triggers)
    return [effect for key in keys if key in triggers for effect in triggers[key].effects]


def _events(grade: str) -> list[str]:
    return [event for event, grades in GRADE_EVENTS.items() if grade in grades]


def _hearing(situation: Situation, move: Move, events: Collection[str]) -> list[str]:
    known = situation.table.rules.roll_triggers
    keys = {id(trigger): key for key, trigger in known if trigger.event in events}
    features = situation.profile.features if keys else []
    triggers = (each for feature in features for each in feature.triggers if id(each) in keys)
    return [keys[id(each)] for each in triggers if _applies(situation, move, each)]


def _applies(situation: Situation, move: Move, trigger: Trigger) -> bool:
    named = modifiers.concerns(trigger.to, situation.move, move) if trigger.to else not move.plain
    return named and situation.meets(trigger.when)
