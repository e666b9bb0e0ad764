"""A Dungeon World table, in memory unless it is given another."""

from rules.engine.core import prompts
from rules.engine.state.pieces import Threat
from tests.memory import MemoryGame

DW = "dungeon-world"
SCORES = {
    "strength": 16,
    "dexterity": 13,
    "constitution": 15,
    "intelligence": 8,
    "wisdom": 12,
    "charisma": 9,
}


class Dice:
    """These faces in turn, and then 1s."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, least, most):
        face = self.faces.pop(0) if self.faces else 1
        assert least <= face <= most, f"a d{most} cannot show {face}"
        return face


def table():
    return MemoryGame(DW)


def hero(game, name, playbook, **answers):
    """Scores that are not given come from `SCORES`, and need not be the array."""
    person = game.player(
        name, playbook, **SCORES | {k: v for k, v in answers.items() if k not in SCORES}
    )
    set_scores(person, **{key: score for key, score in answers.items() if key in SCORES})
    person.set(hp=person["max-hp"])
    return person


def fighter(game, name="Brann", **answers):
    """STR +2 and 25 HP. Chainmail, two potions, 22 coins, and a close sword that adds nothing."""
    usual = {
        "range": "close",
        "enhancements": ["glowing", "huge"],
        "extras": ["potions", "coins"],
        "race": "human",
    }
    return hero(game, name, "fighter", **usual | answers)


def set_scores(person, **scores):
    if scores:
        person.do(
            "edit-character", {f"stat:{key}": n for key, n in scores.items()}, character=person.id
        )


def monster(game, line):
    """The last of those that the line adds."""
    game.mc.do("add-person", {"line": line})
    return game.table.all(Threat)[-1]


def hp_of(game, threat):
    return game.track(threat, "hp")


def carry(person, name, tags="", group="gear", **more):
    person.do("add-item", {"name": name, "text": tags, **more}, character=person.id, group=group)
    return person.items(group)[-1]


def gear(person):
    return {item.name: item.text for item in person.items("gear")}


def one_tap(person, key, *faces, **posted):
    """Answer from the card, which posts nothing that is folded away. The dice show `faces`."""
    person.game.dice = Dice(*faces)
    person.do("answer", posted, prompt=person.prompt(key).id)


def asked(person, key):
    return prompts.opened(person.table, person.prompt(key))[1]


def hurt(game, person, amount, *faces, **more):
    game.dice = Dice(*faces)
    game.mc.do("deal-damage", {"targets": person.id, "dice": amount, **more})


def level_up(person, move, score="wisdom"):
    person.set(xp=person["level"] + 7)
    person.roll("level-up")
    person.answer("own-move", moves=move)
    person.answer("raise-score", picks=score)


def learn(person, *moves, level=10):
    person.set(level=level)
    for move in moves:
        person.do("edit-moves", {"kept": person.sheet.moves, "new": move}, character=person.id)
