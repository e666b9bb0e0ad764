"""A Wizard and a Cleric, and what they do with spells."""

from rules.engine.spells import lasting, repertoire
from tests.dungeon.helpers import hero

BOOK = ["magic-missile", "invisibility", "alarm"]


def wizard(game, name="Ysolde", **answers):
    """INT +2, 13 HP, leather armor and a dagger. An elf, with Magic Missile and Invisibility."""
    usual = {"intelligence": 16, "constitution": 9, "strength": 8, "race": "elf"}
    usual |= {"first-spells": BOOK, "spells": BOOK[:2]}
    return hero(game, name, "wizard", **usual | answers)


def cleric(game, name="Osric", **answers):
    """WIS +2, 21 HP and chainmail. A dwarf, with Bless and Cure Light Wounds."""
    usual = {"wisdom": 16, "constitution": 13, "race": "dwarf"}
    return hero(
        game, name, "cleric", **usual | {"spells": ["bless", "cure-light-wounds"]} | answers
    )


def spells_of(person):
    return repertoire.of(person.profile)[0]


def ready(person):
    """Each spell that costs something, with how many copies are left."""
    own = spells_of(person)
    return {key: own.ready(key) for key, level in own.levels.items() if level and own.ready(key)}


def in_force(person):
    return [each.name for each in lasting.of(person.table, person.sheet)]


def prepare(person, *spells):
    own = spells_of(person)
    if unknown := [key for key in spells if key.partition("#")[0] not in own.levels]:
        person.do(
            "edit-spells",
            {**person.sheet.spells_chosen, own.by_hand: unknown},
            character=person.id,
            way=own.key,
        )
    person.do("roll", {"spells": list(spells)}, character=person.id, move=own.spec.prepared_with)


def cast(person, spell, dice=10, on=None):
    """`dice` is what the two dice show together."""
    posted = {"spell": spell, "dice": str(dice), "target": on.id if on else "none"}
    person.do("roll", posted, character=person.id, move=spells_of(person).spec.cast_with)
    return person.last_roll
