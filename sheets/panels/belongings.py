"""A character's kits and lists. `listed` is what the weapons and armor show already."""

import re
from typing import NamedTuple

from campaign.drawing.panels import Context
from campaign.panels.meters import Meter
from rules.engine.belongings import gigs, items, kit_form, named_tags
from rules.engine.combat import casualties
from rules.engine.core import derived, equipment, tracks
from rules.engine.core.effects import with_numbers
from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Item, Kit
from rules.typed import capital, signed
from sheets.panels import arms
from sheets.panels.readings import Chip

_FIGHTING = ("gang", "vehicle")
# A name that was for creation, and says nothing of what was picked.
_AN_INSTRUCTION = re.compile(r"(?i)(choose|pick)\b")


class NamedTag(NamedTuple):
    """A tag that a move can name, such as a want."""

    tag: str
    name: str
    # What it does now, such as "bites"; empty while it is not named.
    state: str


def kit_cards(profile: Profile, listed: set[str]) -> list[Context]:
    shown = [gear for gear in profile.kits if not arms.says_no_more(profile, gear, listed)]
    return [_kit_card(profile, gear, listed) for gear in shown]


def _options(profile: Profile, gear: Kit, listed: set[str]) -> list[tuple[str, str]]:
    """Each with what it does. Those that are a bare word stand together under their group."""
    shown = [o for o in arms.other_options(profile, gear, listed) if o.name != gear.name]
    lines = []
    for group in derived.kit_rules(profile.table.rules, gear).groups.values():
        picked = [o for o in group.options.values() if any(o is each for each in shown)]
        names = derived.picked_names(profile.rules, gear, picked)
        terms = [(name, gigs.terms(o.pays, o.text)) for name, o in zip(names, picked, strict=True)]
        label = "" if _AN_INSTRUCTION.match(group.name) else f"{group.name}: "
        if bare := [name for name, text in terms if not text]:
            lines.append((label + ", ".join(bare), ""))
        lines += [(name, text) for name, text in terms if text]
    return lines


def _kit_card(profile: Profile, gear: Kit, listed: set[str]) -> Context:
    table, rules = profile.table, profile.rules
    spec, groups = derived.kit_rules(table.rules, gear), _named_tags(profile, gear)
    grouped = {each.tag for group in groups.values() for each in group}
    numbers = [
        f"{kit_form.number_name(spec, key)}: {_size(profile, value) if key == 'size' else value}"
        for key, value in profile.shown_numbers(gear).items()
    ]
    if spec.acts_as == equipment.ROLE:
        numbers = [tag.typed for tag in equipment.of_kit(rules, gear).tags if tag.number]
    size = profile.kit_numbers(gear).get("size")
    said = grouped if size is None else {*grouped, _size(profile, size)}
    tags = [tag for tag in derived.kit_tags(rules, gear) if tag not in said]
    is_fighting = derived.role_of(rules, gear) in _FIGHTING
    options = [
        (name, with_numbers(profile, text)) for name, text in _options(profile, gear, listed)
    ]
    for key, blank in derived.own_blanks(rules, gear).items():
        options.append((f"{blank.name}: {gear.blanks.get(key, 'not filled in')}", ""))
    return {
        "gear": gear,
        "facts": [
            *numbers,
            *derived.tag_names(rules, tags),
            *(["not in use"] if gear.stowed or derived.is_off(rules, gear) else []),
        ],
        "groups": groups,
        "options": options,
        "text": with_numbers(profile, spec.text),
        # After a change of playbook there may be two of one name, and either can go.
        "innate": spec.innate and [each.name for each in profile.kits].count(gear.name) == 1,
        "stowable": spec.acts_as == equipment.ROLE,
        "damage": Meter(table, gear, tracks.DAMAGE) if is_fighting else None,
        "captions": _captions(profile, gear) if is_fighting else [],
    }


def _captions(profile: Profile, gear: Kit) -> list[str]:
    """What each amount of harm is called."""
    table = profile.table
    levels = derived.harm_table(profile.rules, tracks.body_of(table, gear))
    most = Meter(table, gear, tracks.DAMAGE).most
    found = [levels.level(harm) if levels else None for harm in range(most + 1)]
    return [level.name if level else "None" for level in found]


def kit_chips(profile: Profile) -> list[Chip]:
    """Gangs and vehicles with their state, and the tags that are named now."""
    chips = []
    for gear in profile.kits:
        if derived.role_of(profile.rules, gear) in _FIGHTING:
            chips.append(_fighting_chip(profile, gear))
        for word, group in _named_tags(profile, gear).items() if gear.flags else ():
            if named := [each.name.lower() for each in group if each.state]:
                chips.append(Chip(f"{word}: {', '.join(named)}", "warning"))
    return chips


def _fighting_chip(profile: Profile, gear: Kit) -> Chip:
    size, suffered = profile.kit_numbers(gear).get("size"), casualties.state(profile.table, gear)
    facts = [
        "" if size is None else _size(profile, size),
        suffered,
        "not in use" if gear.stowed or derived.is_off(profile.rules, gear) else "",
    ]
    name, state = derived.fighting_name(profile.rules, gear), ", ".join(filter(None, facts))
    return Chip(f"{name}: {state}" if state else name, "danger" if suffered else "")


def _named_tags(profile: Profile, gear: Kit) -> dict[str, list[NamedTag]]:
    groups = {}
    for word, state in named_tags.states(profile, gear).items():
        if tags := named_tags.starting_with(profile.table, gear, word):
            groups[capital(word)] = [
                NamedTag(tag, capital(name), state if tag in gear.flags else "")
                for name, tag in tags.items()
            ]
    return groups


def _size(profile: Profile, size: int) -> str:
    sizes = profile.rules.harm.sizes if profile.rules.harm else []
    return sizes[size] if 0 <= size < len(sizes) else str(size)


def lists(profile: Profile, listed: set[str]) -> list[Context]:
    rest = [item for item in profile.items if item.id not in listed]
    own = [
        key
        for key, spec in profile.lists.items()
        if not (profile.rules.harm and spec.acts_as == "weapon")
    ]
    return [
        {
            "key": key,
            "spec": items.spec_of(profile.table, key),
            "text": with_numbers(profile, items.spec_of(profile.table, key).text),
            "retired": key not in profile.rules.lists,
            "entries": [(item, _item_facts(profile, item)) for item in rest if item.group == key],
        }
        for key in dict.fromkeys([*own, *(item.group for item in rest)])
    ]


def _item_facts(profile: Profile, item: Item) -> str:
    facts = []
    if counted := items.spec_of(profile.table, item.group).number:
        facts.append(f"{counted.name} {signed(item.number) if counted.min < 0 else item.number}")
    if item.stat:
        facts.append(capital(profile.rules.name_of(item.stat)))
    return " · ".join(filter(None, [*facts, item.text]))
