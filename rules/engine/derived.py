"""The numbers and tags that a suit's systems, or a kit's options, add up to."""

from collections import Counter

from rules.engine.pieces import Gear, Suit
from rules.schema.parts import KitOption, System
from rules.schema.ruleset import Ruleset


def fitted_systems(rules: Ruleset, suit: Suit) -> list[System]:
    known = rules.suit.systems if rules.suit else {}
    return [known[key] for key in suit.systems if key in known]


def suit_numbers(rules: Ruleset, suit: Suit) -> dict[str, int]:
    total = Counter(rules.suit.numbers if rules.suit else {})
    for system in fitted_systems(rules, suit):
        total.update(system.numbers)
    total.update(suit.tweaks)
    return dict(total)


def picked_options(rules: Ruleset, gear: Gear) -> list[KitOption]:
    groups = rules.kits[gear.kit].groups if gear.kit in rules.kits else {}
    return [
        option
        for key, group in groups.items()
        for option_key, option in group.options.items()
        if option_key in gear.picks.get(key, ())
    ]


def kit_numbers(rules: Ruleset, gear: Gear) -> dict[str, int]:
    total = Counter(rules.kits[gear.kit].numbers if gear.kit in rules.kits else {})
    for option in picked_options(rules, gear):
        total.update(option.numbers)
    total.update(dict(sorted(gear.tweaks.items())))
    return dict(total)


def kit_tags(rules: Ruleset, gear: Gear) -> list[str]:
    options = picked_options(rules, gear)
    base = rules.kits[gear.kit].tags if gear.kit in rules.kits else []
    dropped = {tag for option in options for tag in option.drops}
    tags = [tag for tag in base if tag not in dropped]
    return list(dict.fromkeys(tags + [tag for option in options for tag in option.tags]))
