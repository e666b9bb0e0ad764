"""Shorthands for playing the core playbooks."""

from contextlib import contextmanager

from django.db import transaction

from campaign.storage import snapshots
from play.demo.sitter import filled_in
from rules.engine.characters.creation import Creation
from rules.engine.combat import weapons
from rules.engine.core import derived, prompts
from rules.engine.state.pieces import Kit, Prompt
from rules.engine.state.values import ON
from tests.memory import MemoryGame

CORE = [
    *("angel", "battlebabe", "brainer", "chopper", "driver", "gunlugger"),
    *("hardholder", "hocus", "operator", "savvyhead", "skinner"),
]
DOLPHIN = "space-marine-mammal"
STATS = ("cool", "hard", "hot", "sharp", "weird")
STRONG, WEAK, MISS = 10, 7, 6


@contextmanager
def what_if(at):
    """Play on, and then put the table back as it was."""
    game = getattr(at, "game", at)
    if isinstance(game, MemoryGame):
        saved = vars(game.copy()) | {"mc": game.mc}
        yield
        vars(game).update(saved)
        return
    before = at.snapshot
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    # It is current again, and keeping it saves reading the whole campaign back.
    snapshots.keep(before)


def roll_total(person, move, total, **answers):
    """Roll so that, with the stat and the bonuses that count, the sum is `total`."""
    with what_if(person):
        plain = person.roll(move, "7", **answers).total
    return person.roll(move, "7", modifier=total - plain, **answers)


def adds(person, move, **answers):
    """What a move adds to the dice."""
    with what_if(person):
        return person.roll(move, "7", **answers).total - 7


def step(person, **answers):
    """Answer one step of creation."""
    sheet = person.sheet
    question = Creation(person.table, sheet).question()
    person.do("create", filled_in(question, answers), character=sheet.id, step=sheet.step)


def learn(person, *moves):
    for move in moves:
        person.do("edit-moves", {"kept": person.sheet.moves, "new": move}, character=person.id)


def improve(person, name):
    """Earn an improvement, and take the line with this name."""
    person.set(experience=5)
    line = next(o.key for o in asked(person, "improvement").options if o.name == name)
    person.answer("improvement", line=line)


def asked(person, key, owner=""):
    """The last field of a waiting prompt."""
    return prompts.opened(person.table, person.prompt(key, owner))[1].fields[-1]


def answer_everything(game):
    """The MC answers all that waits on anyone, with the first options."""
    while waiting := game.table.all(Prompt):
        question = prompts.opened(game.table, waiting[0])[1]
        assert question.title != "This no longer applies", waiting[0]
        game.mc.do("answer", first_answers(question), prompt=waiting[0].id)


def first_answers(question):
    """Also fills in needed text, and picks anew where a kit's number of picks has changed."""
    given = {}
    for field in question.fields:
        if field.kind == "text" and field.least:
            given[field.name] = "Dog"
        elif field.kind == "pick" and field.value and field.least == field.most:
            given[field.name] = [option.key for option in field.options][: field.least]
    return filled_in(question, given)


def kit_keys(person):
    return [gear.kit for gear in person.table.of(Kit, person.id)]


def numbers(person, kit):
    return person.profile.kit_numbers(person.kit(kit))


def tags(person, kit):
    return set(derived.kit_tags(person.table.rules, person.kit(kit)))


def rebuild(person, kit, **picks):
    """Choose a kit's options anew. Groups that are not given stay as they are."""
    gear = person.kit(kit)
    person.do("edit-kit", gear.picks | picks, gear=gear.id)


def arms(person):
    """The harm of each thing that they can attack with."""
    return {source.name: source.harm for source in weapons.carried(person.profile)}


def deal(game, target, harm="", by=None, using="", **more):
    """The MC's Deal harm, from a number or from something that a character has."""
    source = next(s.key for s in weapons.carried(by.profile) if s.name == using) if by else ""
    answers = {"source": source, "harm": harm, "targets": target.id, "skip": "yes", **more}
    game.mc.do("deal-harm", answers)


def hold_on(other, buys):
    return f"{buys}{ON}{other.id}"


def spend(person, hold, **answers):
    person.do("spend-hold", answers, character=person.id, hold=hold)
