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
    tags = dict.fromkeys([*base, *(tag for option in options for tag in option.tags)])
    return [tag for tag in tags if tag not in dropped]


def role_of(rules: Ruleset, gear: Gear) -> str:
    """What a kit acts as: a gang, a vehicle, a weapon, or nothing."""
    return (rules.kits[gear.kit].acts_as or "") if gear.kit in rules.kits else ""


def fighting_name(rules: Ruleset, gear: Gear) -> str:
    kit = rules.kits.get(gear.kit)
    return (kit and kit.fights_as) or gear.name


def pooled_numbers(rules: Ruleset, kits: list[Gear]) -> dict[str, int]:
    """The numbers of the kits in use, added up. Only one vehicle is driven at a time."""
    in_use = [gear for gear in kits if not gear.stowed]
    parked = [gear.id for gear in in_use if role_of(rules, gear) == "vehicle"][1:]
    total: Counter[str] = Counter()
    for gear in in_use:
        if gear.id not in parked:
            total.update(kit_numbers(rules, gear))
    return dict(total)
