"""Where harm can come from: a character's weapons, the rules' own, an enemy, or a bare number."""

import re
from dataclasses import dataclass, field

from rules.engine import derived
from rules.engine.pieces import Holder, Threat
from rules.engine.profile import Profile
from rules.engine.table import Table
from rules.schema.parts import Weapon
from rules.typed import folded

ARMED = ("npc", "gang", "vehicle", "threat")


@dataclass
class Source:
    key: str
    name: str
    harm: int
    tags: list[str] = field(default_factory=list)
    size: int = 0
    dealer: Holder | None = None
    weapon: Weapon | None = None
    group: str = ""

    @property
    def summary(self) -> str:
        return ", ".join([f"{self.harm} harm", *self.tags])


def read_tags(text: str) -> list[str]:
    return [tag for tag in re.split(r"[\s,;()]+", folded(text)) if tag]


def carried(profile: Profile) -> list[Source]:
    """What a character, or an NPC with a suit, can attack with."""
    rules, holder = profile.rules, profile.holder
    bonus, size = profile.number("harm-dealt"), profile.number("size")
    fitted = derived.fitted_systems(rules, profile.suit) if profile.suit else []
    in_suit = {key for system in fitted for key in system.weapons}
    suit_numbers = derived.suit_numbers(rules, profile.suit) if profile.suit else {}
    suit_bonus = suit_numbers.get("weapon-harm", 0)
    found = []
    for key in dict.fromkeys(key for feature in profile.features for key in feature.weapons):
        weapon = rules.weapons[key]
        harm = weapon.harm + bonus + (suit_bonus if key in in_suit else 0)
        harm += profile.number(weapon.plus) if weapon.plus else 0
        found.append(Source(key, weapon.name, harm, weapon.tags, size, weapon=weapon))
    for item in profile.acting_as("weapon"):
        found.append(Source(item.id, item.name, item.number + bonus, read_tags(item.text), size))
    known_tags = rules.harm.tags if rules.harm else {}
    for gear in profile.kits:
        role, numbers = derived.role_of(rules, gear), profile.kit_numbers(gear)
        harm = max(0, numbers.get("harm", 0))
        tags = [t for t in derived.kit_tags(rules, gear) if role == "weapon" or t in known_tags]
        name = derived.fighting_name(rules, gear)
        if role == "gang":
            found.append(Source(gear.id, name, harm, tags, numbers.get("size", 0)))
        elif role and harm:
            found.append(Source(gear.id, name, harm + bonus, tags, size))
    for source in found:
        source.key, source.dealer, source.group = f"{holder.id}/{source.key}", holder, holder.name
    return found


def of_enemy(table: Table, threat: Threat) -> list[Source]:
    own = Source(threat.id, threat.name, threat.harm, read_tags(threat.tags), threat.size, threat)
    own.group = "Enemies"
    return ([own] if threat.harm else []) + carried(Profile(table, threat))


def every_source(table: Table) -> list[Source]:
    found = [source for sheet in table.party() for source in carried(Profile(table, sheet))]
    for threat in table.where(Threat, lambda threat: threat.form in ARMED and not threat.archived):
        found += of_enemy(table, threat)
    return found + [
        Source(key, weapon.name, weapon.harm, weapon.tags, group=weapon.group)
        for key, weapon in table.rules.weapons.items()
        if weapon.group
    ]
