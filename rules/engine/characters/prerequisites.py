"""Moves that require or replace others."""

from collections.abc import Collection, Iterable

from rules.engine.core.profile import Profile
from rules.engine.core.questions import Option
from rules.schema.moves import Move
from rules.schema.ruleset import Ruleset
from rules.typed import listed


def held(profile: Profile) -> set[str]:
    """The moves that count as had, even those that are off the sheet for now."""
    rules, taken = profile.rules, profile.sheet.moves if profile.sheet else []
    common = [key for key, move in rules.moves.items() if move.common]
    shared = profile.table.game.moves if rules.table_moves else []
    return {*taken, *common, *shared, *profile.moves} - rules.replaced_by([*taken, *shared])


def refusal(rules: Ruleset, had: Collection[str], key: str) -> str:
    """Why someone who has these moves cannot take this one, if they cannot."""
    name = rules.moves[key].name
    for later in sorted(had):
        if key in rules.replaced_by([later]):
            return f"{rules.moves[later].name} has taken the place of {name}."
    return unmet(rules, had, key)


def unmet(rules: Ruleset, had: Collection[str], key: str) -> str:
    """What must be taken first, if anything."""
    lacking = _lacking(rules, had, key)
    return f"Take {_names(rules, lacking)} before {rules.moves[key].name}." if lacking else ""


def _lacking(rules: Ruleset, had: Collection[str], key: str) -> list[str]:
    """A move is still had once another has replaced it, but it cannot be replaced twice."""
    move, counted = rules.moves[key], rules.with_replaced(had)
    required = [each for each in move.requires if each not in counted]
    return required + [each for each in move.replaces if each not in had]


def _before(move: Move) -> list[str]:
    return [*move.requires, *move.replaces]


def _names(rules: Ruleset, keys: Iterable[str]) -> str:
    return listed([rules.moves[key].name for key in keys])


def in_words(rules: Ruleset, move: Move) -> str:
    """Such as "Replaces Iron hide."."""
    parts = {"Requires": move.requires, "Replaces": move.replaces}
    return " ".join(f"{verb} {_names(rules, keys)}." for verb, keys in parts.items() if keys)


def offered(
    rules: Ruleset, had: Collection[str], options: Iterable[Option], count: int = 1
) -> list[Option]:
    """Moves to pick from, less those that were replaced. One may rest on another of the picks."""
    replaced = rules.replaced_by(had)
    left = [option for option in options if option.key not in replaced]
    within_reach = {*had, *(option.key for option in left if count > 1)}
    for option in left:
        option.text = f"{in_words(rules, rules.moves[option.key])} {option.text}".strip()
        if _lacking(rules, within_reach, option.key):
            option.refusal = option.refusal or refusal(rules, had, option.key)
    return left


def in_order(rules: Ruleset, keys: Iterable[str]) -> list[str]:
    """Each after those that it rests on."""
    ordered: list[str] = []
    waiting = list(keys)
    while waiting:
        free = (key for key in waiting if not set(_before(rules.moves[key])) & set(waiting))
        ordered.append(next(free, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered


def left_hanging(rules: Ruleset, before: Collection[str], after: Collection[str]) -> str:
    """Why moves cannot be given up: one that is kept requires them."""
    for key in sorted(set(before) & set(after) & rules.moves.keys()):
        lacked, name = _lacking(rules, before, key), rules.moves[key].name
        if lost := [each for each in _lacking(rules, after, key) if each not in lacked]:
            return f"{name} requires {_names(rules, lost)}. Remove both, or neither."
    return ""
