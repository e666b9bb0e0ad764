"""Reading tags, harm and armor out of what people type on a sheet."""

import re

from rules.engine.core import derived
from rules.engine.state.pieces import Item
from rules.schema.ruleset import Ruleset
from rules.typed import folded, plain_signs


def read_tags(rules: Ruleset, text: str) -> list[str]:
    """Tags as people read them. One whose name has several words may be typed that way."""
    text = folded(text)
    known = rules.harm.tags if rules.harm else {}
    for key, tag in known.items():
        if tag.name:
            text = re.sub(rf"(?<![\w-]){re.escape(folded(tag.name))}(?![\w-])", key, text)
    return derived.tag_names(rules, filter(None, re.split(r"[\s,;()]+", text)))


def weapon_in(rules: Ruleset, item: Item) -> tuple[int, list[str]] | None:
    """The harm and tags that an item gives itself, or those of the weapon that it is named for."""
    if stated := _stated(item, "harm"):
        harm, rest = stated
        return harm, read_tags(rules, rest)
    name = _plain(item.name)
    for weapon in rules.weapons.values():
        if _plain(weapon.name) == name:
            return weapon.harm, derived.tag_names(rules, weapon.tags)
    return None


def listed_weapon(rules: Ruleset, item: Item) -> tuple[int, list[str]]:
    """The harm and tags of an item in a list of weapons. With no harm filled in, its words say."""
    read = None if item.number else weapon_in(rules, item)
    harm, tags = read or (item.number, [])
    typed = read_tags(rules, re.sub(r"(?i)[0-9]+[ -]?harm\b", "", plain_signs(item.text)))
    return harm, list(dict.fromkeys(tags + typed))


def armor_in(item: Item) -> int:
    stated = _stated(item, "armou?r")
    return stated[0] if stated else 0


def _stated(item: Item, unit: str) -> tuple[int, str] | None:
    """The 3 of "Pipe gun (3-harm close)", and what follows it.

    The number must open a phrase or be hyphened to its unit: a salve that "heals 1 harm" is no
    weapon. In the details, it must come first.
    """
    name, details = (plain_signs(text).casefold() for text in (item.name, item.text))
    amount = rf"([0-9]{{1,2}})[ -]?{unit}\b([^)\n]*)"
    found = (
        re.search(rf"(?:^|[(,:-] ?){amount}", name)
        or re.search(rf" (?=[0-9]+-){amount}", name)
        or re.match(rf"\(?{amount}", details)
    )
    return (int(found[1]), found[2].partition(". ")[0].rstrip(".")) if found else None


def _plain(name: str) -> str:
    """One spelling for "a sawed off" and "Sawed-off"."""
    return "".join(re.findall(r"\w+", re.sub(r"^(an?|the|my) ", "", folded(name))))
