"""The numbers and tags that a suit's systems, or a kit's options, add up to."""

from collections import Counter
from collections.abc import Iterable

from rules.engine.state.pieces import Kit, Walkingsuit
from rules.schema.features import Blank, Feature
from rules.schema.mechanisms import HarmTable
from rules.schema.parts import COPY, KitOption, KitRules, System
from rules.schema.ruleset import Ruleset

# The track of harm on anything but a character or a suit.
DAMAGE = "damage"


def fitted_systems(rules: Ruleset, suit: Walkingsuit) -> list[System]:
    known = rules.suit.systems if rules.suit else {}
    return [known[key] for key in suit.systems if key in known]


def suit_numbers(rules: Ruleset, suit: Walkingsuit) -> dict[str, int]:
    total = Counter(rules.suit.numbers if rules.suit else {})
    for system in fitted_systems(rules, suit):
        total.update(system.numbers)
    total.update(suit.tweaks)
    return dict(total)


def kit_rules(rules: Ruleset, gear: Kit) -> KitRules:
    return rules.kits.get(gear.kit) or KitRules(name=gear.name, text="No longer in the rules.")


def picked_options(rules: Ruleset, gear: Kit) -> list[KitOption]:
    """Each once, however often it was picked."""
    return list({id(option): option for option in picked_copies(rules, gear)}.values())


def picked_copies(rules: Ruleset, gear: Kit) -> list[KitOption]:
    """Each option as many times as it was picked."""
    groups = rules.kits[gear.kit].groups if gear.kit in rules.kits else {}
    return [
        option
        for key, group in groups.items()
        for copy, option in group.copies.items()
        if copy in gear.picks.get(key, ())
    ]


def picked_names(rules: Ruleset, gear: Kit, options: Iterable[KitOption]) -> list[str]:
    """Such as "Plating ×2"."""
    times = Counter(map(id, picked_copies(rules, gear)))
    return [f"{o.name} ×{times[id(o)]}" if times[id(o)] > 1 else o.name for o in options]


def further_copies(rules: Ruleset, gear: Kit) -> list[Feature]:
    """Of an option's passive rules, only `adjusts` count again."""
    return [
        Feature.model_construct(name=option.name, when=option.when, adjusts=option.adjusts)
        for key, group in rules.kits[gear.kit].groups.items()
        for copy in gear.picks.get(key, ())
        if COPY in copy and (option := group.copies.get(copy))
    ]


def kit_numbers(rules: Ruleset, gear: Kit) -> dict[str, int]:
    total = Counter(rules.kits[gear.kit].numbers if gear.kit in rules.kits else {})
    for option in picked_copies(rules, gear):
        total.update(option.numbers)
    total.update(dict(sorted(gear.tweaks.items())))
    return dict(total)


def kit_tags(rules: Ruleset, gear: Kit) -> list[str]:
    options = picked_options(rules, gear)
    base = rules.kits[gear.kit].tags if gear.kit in rules.kits else []
    dropped = {tag for option in options for tag in option.drops}
    tags = dict.fromkeys([*base, *(tag for option in options for tag in option.tags)])
    kept = [tag for tag in tags if tag not in dropped and tag not in gear.dropped_tags]
    return list(dict.fromkeys([*kept, *gear.added_tags]))


def kit_marks(rules: Ruleset, gear: Kit) -> set[str]:
    """Its tags and the keys of its picked options: all that `only_with` and `having` find."""
    kit = rules.kits.get(gear.kit)
    picked = {key for keys in gear.picks.values() for key in keys}
    return {*kit_tags(rules, gear), *(picked - kit.every_tag if kit else ())}


def tag_names(rules: Ruleset, tags: Iterable[str]) -> list[str]:
    """Tags as people read them, each once."""
    known = rules.harm.tags if rules.harm else {}
    return list(dict.fromkeys((tag in known and known[tag].name) or tag for tag in tags))


def role_of(rules: Ruleset, gear: Kit) -> str:
    """What a kit acts as: a gang, a vehicle, a weapon, or nothing."""
    return (rules.kits[gear.kit].acts_as or "") if gear.kit in rules.kits else ""


def fighting_name(rules: Ruleset, gear: Kit) -> str:
    kit = rules.kits.get(gear.kit)
    return (kit and kit.fights_as) or gear.name


def harm_table(rules: Ruleset, body: str) -> HarmTable | None:
    tables = rules.harm.tables if rules.harm else {}
    return next((found for key, found in tables.items() if key == body), None)


def is_disabled(rules: Ruleset, body: str, harm: int) -> bool:
    """Does this much harm stop an NPC, a gang or a vehicle from acting?"""
    levels = harm_table(rules, body)
    return bool(levels and harm >= (levels.out_from or levels.worst))


def is_wreck(rules: Ruleset, gear: Kit) -> bool:
    if role_of(rules, gear) != "vehicle":
        return False
    return is_disabled(rules, "vehicle", gear.tracks.get(DAMAGE, 0))


def is_off(rules: Ruleset, gear: Kit) -> bool:
    stoppers = rules.kits[gear.kit].off_with if gear.kit in rules.kits else []
    return bool(stoppers) and not set(stoppers).isdisjoint(kit_tags(rules, gear))


def in_use(rules: Ruleset, kits: list[Kit]) -> list[Kit]:
    return [g for g in kits if not (g.stowed or is_wreck(rules, g) or is_off(rules, g))]


def driven(rules: Ruleset, kits: list[Kit]) -> Kit | None:
    """Only one vehicle is driven at a time."""
    return next((gear for gear in in_use(rules, kits) if role_of(rules, gear) == "vehicle"), None)


def pooled(rules: Ruleset, kits: list[Kit]) -> list[Kit]:
    """The kits whose numbers count now."""
    vehicle = driven(rules, kits)
    return [g for g in in_use(rules, kits) if g is vehicle or role_of(rules, g) != "vehicle"]


def pooled_numbers(rules: Ruleset, kits: list[Kit]) -> dict[str, int]:
    """The numbers of the kits in use, added up."""
    total: Counter[str] = Counter()
    for gear in pooled(rules, kits):
        total.update(kit_numbers(rules, gear))
    return dict(total)


def own_blanks(rules: Ruleset, gear: Kit) -> dict[str, Blank]:
    """Those of its picked options, if it is a kit that one can have several of."""
    if not (gear.kit in rules.kits and rules.kits[gear.kit].several):
        return {}
    return {key: blank for o in picked_options(rules, gear) for key, blank in o.blanks.items()}
