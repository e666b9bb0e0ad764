"""A character's weapons and armor in one list, wherever they came from."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.combat import weapons
from rules.engine.combat.weapons import Source
from rules.engine.core import derived, tracks, typed_gear
from rules.engine.core.profile import Profile
from rules.typed import listed

ARMOR = "armor"


class Protection(NamedTuple):
    name: str
    value: int
    # The id of the item, kit or suit that brings it, if any does.
    origin: str = ""
    # Why it does not count now, such as "does not add".
    idle: str = ""
    # It adds to the rest, and so reads "+1".
    adds: bool = False


class Arsenal(NamedTuple):
    weapons: list[Source]
    armor: list[Protection]
    # What comes off harm that reaches the character. A suit's armor is its own.
    total: int


def of(profile: Profile) -> Arsenal:
    if not profile.rules.harm:
        return Arsenal([], [], 0)
    armor = [*_worn(profile), *_from_features(profile), *_of_the_suit(profile)]
    return Arsenal(weapons.carried(profile), armor, profile.number(ARMOR))


def _number_worn(profile: Profile) -> int:
    if ARMOR in profile.rules.tracks:
        return tracks.standing(profile.table, profile.holder, ARMOR)
    return profile.best_armor()


def _worn(profile: Profile) -> Iterator[Protection]:
    """Only one piece is worn: the first that gives what the sheet's own number says."""
    worn = _number_worn(profile)
    pieces = list(owned(profile))
    wearing = next((piece for piece in pieces if piece.value == worn), None)
    if worn:
        yield wearing or Protection("Worn armor", worn)
    for piece in pieces:
        if piece is not wearing:
            yield piece._replace(idle="does not add" if piece.value <= worn else "not worn")


def owned(profile: Profile) -> Iterator[Protection]:
    rules = profile.rules
    for gear in profile.kits:
        if gear.kit in rules.kits and (value := rules.kits[gear.kit].starts_with.get(ARMOR)):
            yield Protection(gear.name, value, gear.id)
        for option in derived.picked_options(rules, gear):
            if value := option.sets.get(ARMOR):
                yield Protection(option.name, value, gear.id)
    for item in profile.acting_as("gear"):
        if value := typed_gear.armor_in(item):
            yield Protection(item.name, value, item.id)


def _from_features(profile: Profile) -> Iterator[Protection]:
    worn = _number_worn(profile)
    for feature in profile.features:
        own = [a for a in feature.adjusts if a.stat == ARMOR and "self" in a.of]
        holding = [adjustment for adjustment in own if profile.meets(adjustment.when)]
        active = [adjustment for adjustment in holding if not adjustment.tagged]
        for each in (adjustment for adjustment in holding if adjustment.tagged):
            only = f"only against {listed(derived.tag_names(profile.rules, each.tagged), 'or')}"
            yield Protection(feature.name, profile.addition(each), idle=only, adds=True)
        if floor := max((profile.amount(a.at_least or 0) for a in active), default=0):
            yield Protection(feature.name, floor, idle="does not add" if floor <= worn else "")
        if added := sum(profile.addition(adjustment) for adjustment in active):
            yield Protection(feature.name, added, adds=True)
    for item in profile.acting_as("modifier"):
        if item.stat == ARMOR and item.number:
            yield Protection(item.name, item.number, item.id, adds=True)


def _of_the_suit(profile: Profile) -> Iterator[Protection]:
    rules, suit = profile.rules, profile.suit
    if rules.suit and suit:
        value = derived.suit_numbers(rules, suit).get(ARMOR, 0)
        yield Protection(rules.suit.name, value, suit.id, "" if profile.aboard else "not worn")
