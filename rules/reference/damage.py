"""Sections for hit points and for equipment."""

from collections.abc import Iterable

from rules.reference.layout import Block, Entry, Row, Section
from rules.reference.wording import sentences
from rules.schema.damage import Trait
from rules.schema.ruleset import Ruleset
from rules.typed import capital, signed


def damage(rules: Ruleset) -> Section:
    if (damage := rules.damage) is None:
        return Section("Damage", [])
    hazards = [
        Row(each.name, sentences(f"d{each.die}.", each.text)) for each in damage.hazards.values()
    ]
    cover = [Row(capital(key), f"+{armor} armor") for key, armor in damage.cover.items()]
    blocks = [
        Block(name, rows=rows) for name, rows in (("Hazards", hazards), ("Cover", cover)) if rows
    ]
    entries = [Entry("damage", "Damage and hit points", damage.text, blocks=blocks)]
    if damage.traits:
        text = (
            "Type its numbers, as in “spear d6, 3 HP, 1 armor”, or build it from these words. "
            "It needs one of those that give a die."
        )
        rows = [Row(each.name, _trait(each)) for each in damage.traits.values()]
        entries.append(Entry("stat-line", "A monster's stat line", text, facts=rows))
    return Section("Damage", entries)


def _trait(trait: Trait) -> str:
    facts = [
        trait.die and f"d{trait.die} damage",
        trait.damage and f"{signed(trait.damage)} damage",
        trait.steps and f"a {'larger' if trait.steps > 0 else 'smaller'} die",
        trait.keeps and f"the {trait.keeps} of two dice",
        trait.hp and f"{trait.hp if trait.die else signed(trait.hp)} HP",
        trait.armor and f"{trait.armor} armor",
        trait.more_armor and f"{signed(trait.more_armor)} armor",
        trait.piercing and f"{signed(trait.piercing)} piercing",
        *trait.tags,
    ]
    line = ", ".join(str(fact) for fact in facts if fact)
    return sentences(trait.text, line and f"{line if trait.die else capital(line)}.")


def wares(rules: Ruleset, keys: Iterable[str]) -> list[Section]:
    money = next((spec.paid_with for spec in rules.lists.values() if spec.paid_with), "")
    groups: dict[str, list[Entry]] = {}
    for key in keys:
        ware = rules.wares[key]
        price = f"{ware.price} {rules.name_of(money).lower()}" if ware.price is not None else ""
        told = ware.text or " ".join(rules.moves[move].text for move in ware.moves)
        text = sentences(ware.tags and f"{capital(ware.tags)}.", told)
        entry = Entry(f"ware-{key}", ware.name, text, price.strip())
        groups.setdefault(ware.group or "Equipment", []).append(entry)
    return [Section(title, entries, brief=True) for title, entries in groups.items()]
