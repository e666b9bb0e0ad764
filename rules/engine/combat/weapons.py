"""Where harm can come from: a character's weapons, the rules' own, an enemy, or a bare number."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.engine.combat import casualties
from rules.engine.core import derived, typed_gear
from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.figures import forms
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Threat
from rules.engine.state.table import Table
from rules.engine.state.values import MC
from rules.schema.parts import Weapon
from rules.schema.ruleset import Ruleset


@dataclass
class Source:
    key: str
    name: str
    harm: int
    # As people read them.
    tags: list[str] = field(default_factory=list)
    size: int = 0
    dealer: Holder | None = None
    weapon: Weapon | None = None
    group: str = ""
    # The id of the item, kit or suit that brings it, if any does.
    origin: str = ""
    # Why it is out of action, such as "destroyed".
    out: str = ""

    @property
    def summary(self) -> str:
        return ", ".join([f"{self.harm} harm", *self.tags])


def carried(profile: Profile) -> list[Source]:
    """Every weapon that a character, or an NPC with a suit, has, wherever it came from."""
    table, holder = profile.table, profile.holder
    found = [*_from_features(profile), *_from_lists(profile), *_from_kits(profile)]
    for source in found:
        source.key, source.dealer, source.group = f"{holder.id}/{source.key}", holder, holder.name
        source.harm = max(0, source.harm + profile.added_for("harm-dealt", source.tags))
        origin = table.find(Holder, source.origin) if source.origin else None
        if origin and casualties.is_out(table, origin):
            source.out = casualties.state(table, origin)
    return found


def _from_features(profile: Profile) -> Iterator[Source]:
    """The rules' own weapons, brought by a kit's options, a suit's systems, a move or a flag."""
    rules, suit, origins = profile.rules, profile.suit, _origins(profile)
    suit_bonus = derived.suit_numbers(rules, suit).get("weapon-harm", 0) if suit else 0
    for key in dict.fromkeys(key for feature in profile.features for key in feature.weapons):
        source = _of_the_rules(rules, key)
        source.origin, source.size = origins.get(key, ""), profile.number("size")
        source.weapon = weapon = rules.weapons[key]
        source.harm += profile.number("harm-dealt")
        source.harm += profile.number(weapon.plus) if weapon.plus else 0
        source.harm += suit_bonus if suit and source.origin == suit.id else 0
        yield source


def _origins(profile: Profile) -> dict[str, str]:
    """The kit or suit that brings each weapon."""
    rules = profile.rules
    origins: dict[str, str] = {}
    for gear in derived.in_use(rules, profile.kits):
        kit = rules.kits.get(gear.kit)
        for feature in filter(None, [kit, *derived.picked_options(rules, gear)]):
            origins |= dict.fromkeys(feature.weapons, gear.id)
    if profile.suit:
        for system in derived.fitted_systems(rules, profile.suit):
            origins |= dict.fromkeys(system.weapons, profile.suit.id)
    return origins


def _from_lists(profile: Profile) -> Iterator[Source]:
    rules = profile.rules
    bonus, size = profile.number("harm-dealt"), profile.number("size")
    for item in profile.acting_as("weapon"):
        harm, tags = typed_gear.listed_weapon(rules, item)
        yield Source(item.id, item.name, harm + bonus, tags, size, origin=item.id)
    for item in profile.acting_as("gear"):
        if read := typed_gear.weapon_in(rules, item):
            harm, tags = read
            yield Source(item.id, item.name, harm + bonus, tags, size, origin=item.id)


def _from_kits(profile: Profile) -> Iterator[Source]:
    rules = profile.rules
    bonus, size = profile.number("harm-dealt"), profile.number("size")
    known_tags = rules.harm.tags if rules.harm else {}
    for gear in (each for each in profile.kits if not derived.is_off(rules, each)):
        role, numbers = derived.role_of(rules, gear), profile.kit_numbers(gear)
        harm, name = max(0, numbers.get("harm", 0)), derived.fighting_name(rules, gear)
        keys = [t for t in derived.kit_tags(rules, gear) if role == "weapon" or t in known_tags]
        tags = derived.tag_names(rules, keys)
        if role == "gang":
            yield Source(gear.id, name, harm, tags, numbers.get("size", 0), origin=gear.id)
        elif role and harm:
            yield Source(gear.id, name, harm + bonus, tags, size, origin=gear.id)


def _of_the_rules(rules: Ruleset, key: str) -> Source:
    weapon = rules.weapons[key]
    tags = derived.tag_names(rules, weapon.tags)
    return Source(key, weapon.name, weapon.harm, tags, group=weapon.group or "")


def of_enemy(table: Table, threat: Threat) -> list[Source]:
    """What an enemy can fire now."""
    if casualties.is_out(table, threat):
        return []
    tags = typed_gear.read_tags(table.rules, threat.tags)
    own = Source(threat.id, threat.name, threat.harm, tags, threat.size, threat, group="Enemies")
    profile = Profile(table, threat)
    fitted = carried(profile) if profile.aboard else []
    ready = [each for each in fitted if not each.out and not profile.unmet(_needs(table, each))]
    return [own, *ready] if threat.harm else ready


def every_source(table: Table) -> list[Source]:
    """All that the MC can deal harm with now."""
    fighting = [sheet for sheet in table.living() if not casualties.is_down(table, sheet)]
    found = [s for sheet in fighting for s in carried(Profile(table, sheet)) if not s.out]
    armed = table.where(Threat, lambda threat: forms.of(table.rules, threat).can_be_armed)
    for threat in sorted(armed, key=lambda threat: not threat.present):
        found += of_enemy(table, threat)
    rules = table.rules
    return found + [_of_the_rules(rules, key) for key, each in rules.weapons.items() if each.group]


def _needs(table: Table, source: Source) -> list[str]:
    """An NPC never rolls, so it has made any move that a need asks for, such as charging up."""
    needs = source.weapon.needs if source.weapon else []
    if isinstance(source.dealer, Character):
        return needs
    return [key for key in needs if not table.rules.requirements[key].remedy]


def pay(table: Table, source: Source) -> None:
    """Check that a weapon can fire, and mark what the shot costs."""
    if source.weapon and source.dealer:
        situation = Situation(table, source.dealer)
        situation.require(_needs(table, source))
        situation.run(source.weapon.cost)
        for key, flag in table.rules.flags.items():
            if source.weapon in (table.rules.weapons[name] for name in flag.weapons):
                situation.rely_on([key])


def name_in_the_log(table: Table, source: Source) -> None:
    """Say where harm comes from. An enemy's weapon is the MC's to describe."""
    dealer = source.dealer
    if isinstance(dealer, Threat):
        table.say(Event.ATTACKED, f"From {dealer.name}", dealer)
        weapon = source.name if source.weapon else "Its weapon"
        table.say(Event.ATTACKED, f"{weapon}: {source.summary}", dealer, to=MC)
    elif origin := ": ".join(filter(None, [dealer.name if dealer else "", source.name])):
        table.say(Event.ATTACKED, f"From {origin} ({source.summary})", dealer)
