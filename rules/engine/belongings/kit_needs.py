"""What a kit may hold: how many picks, and which only with a tag or with another option."""

from dataclasses import replace

from rules.engine.core import derived
from rules.engine.core.questions import Field
from rules.engine.state.pieces import Kit
from rules.engine.state.table import Table
from rules.schema.parts import COPY, KitGroup, KitOption
from rules.schema.ruleset import Ruleset


def is_open(rules: Ruleset, gear: Kit, part: KitGroup | KitOption) -> bool:
    return not part.only_with or derived.kit_marks(rules, gear).issuperset(part.only_with)


def without_closed_groups(rules: Ruleset, gear: Kit) -> dict[str, list[str]]:
    """Its picks. A group that closes may take with it what another rests on."""
    groups = rules.kits[gear.kit].groups if gear.kit in rules.kits else {}
    closed = [key for key in gear.picks if key in groups and not is_open(rules, gear, groups[key])]
    picks = {key: keys for key, keys in gear.picks.items() if key not in closed}
    return without_closed_groups(rules, replace(gear, picks=picks)) if closed else picks


def fallen(rules: Ruleset, gear: Kit, had: set[str]) -> list[tuple[str, str]]:
    """The group and key of each pick that rested on something that the kit had, and has lost."""
    lost = had - derived.kit_marks(rules, gear)
    return [
        (key, copy)
        for key, group in rules.kits[gear.kit].groups.items()
        for copy, option in group.copies.items()
        if copy in gear.picks.get(key, ()) and lost & {*group.only_with, *option.only_with}
    ]


def mark(rules: Ruleset, gear: Kit, fields: list[Field]) -> None:
    """Tell a form what to show as boxes are ticked."""
    kit = rules.kits[gear.kit]
    every = [option for group in kit.groups.values() for option in group.options.values()]
    needed = {name for option in every for name in option.only_with}
    needed |= {name for group in kit.groups.values() for name in group.only_with}
    if not needed:
        return
    reach, now = kit.within_reach(frozenset(gear.added_tags)), derived.kit_marks(rules, gear)
    own = [tag for tag in kit.tags if tag not in gear.dropped_tags]
    for asked in fields:
        group = kit.groups[asked.name]
        asked.only_with = [name for name in group.only_with if name not in gear.added_tags]
        asked.brings = [tag for tag in own if tag in needed]
        for offered in asked.options:
            key = offered.key.partition(COPY)[0]
            option = group.options[key]
            brought = set(kit.brought_by(key, option)) - set(gear.dropped_tags)
            offered.brings = sorted(brought & needed)
            offered.drops = [tag for tag in option.drops if tag in needed]
            # Two that need each other, and one that the MC has allowed, stay in sight.
            is_allowed = key in gear.picks.get(asked.name, ()) and not now >= set(option.only_with)
            is_circular = not (kit.every_tag - reach).isdisjoint(option.only_with)
            if not (is_allowed or is_circular):
                offered.only_with = [n for n in option.only_with if n not in gear.added_tags]


def wanted(table: Table, gear: Kit, key: str, group: KitGroup) -> tuple[int, int]:
    return allowed(table, gear, key, group) if is_open(table.rules, gear, group) else (0, 0)


def allowed(table: Table, gear: Kit, key: str, group: KitGroup) -> tuple[int, int]:
    """The least and the most that a group holds while it is open."""
    least, most = group.pick
    if group.as_many_as:
        least = most = derived.kit_numbers(table.rules, gear).get(group.as_many_as, 0)
    extra = gear.extra_picks.get(key, 0)
    return 0 if group.or_fewer else max(0, least + extra), max(0, most + extra)
