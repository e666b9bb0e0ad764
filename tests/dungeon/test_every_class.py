"""What holds of all the classes: their numbers, their growth, and that each move can be made."""

from collections import Counter

import pytest

from play.demo.sitter import filled_in
from rules.engine.core import prompts
from rules.engine.state.refusal import Refusal
from rules.packs import bundled
from tests.dungeon.helpers import DW, SCORES, asked, carry, fighter, hero, hurt, learn, monster
from tests.memory import rules_of

RULES = rules_of(DW)
CLASSES = [key for key, playbook in RULES.playbooks.items() if playbook.optional_moves]
# A companion's picks depend on one another, so the first of each list will not do.
COMPANION = {"strengths": ["fast", "calm"], "trainings": "hunt", "weaknesses": "slow"}


def created(game, playbook):
    return hero(game, "Ash", playbook, **COMPANION)


@pytest.mark.parametrize(
    ("playbook", "hp", "die", "load", "bonds", "alignments"),
    [
        ("bard", 6, 6, 9, 6, "good neutral chaotic"),
        ("druid", 6, 6, 6, 4, "chaotic good neutral"),
        ("paladin", 10, 10, 12, 4, "lawful good"),
        ("ranger", 8, 8, 11, 4, "chaotic good neutral"),
        ("thief", 6, 8, 9, 4, "chaotic neutral evil"),
    ],
)
def test_a_class_starts_with_its_numbers(game, brann, playbook, hp, die, load, bonds, alignments):
    ash = game.player("Ash", playbook, **SCORES, **COMPANION)
    assert (ash["level"], ash["hp"], ash["load"]) == (1, hp + 15, load + 2)
    ash.roll("deal-damage")
    assert asked(ash, "damage").button.startswith(f"Roll d{die}")
    lines = asked(ash, f"{playbook}-bond").fields[1].options
    assert len([line for line in lines if line.key != "own"]) == bonds
    assert list(RULES.kits[f"{playbook}-ways"].groups["alignment"].options) == alignments.split()


@pytest.mark.parametrize(
    ("playbook", "early", "late"),
    [("bard", 10, 10), ("druid", 10, 9), ("paladin", 10, 10), ("ranger", 11, 9), ("thief", 9, 9)],
)
def test_a_class_has_all_its_advanced_moves(game, playbook, early, late):
    ash, moves = created(game, playbook), RULES.playbooks[playbook].optional_moves
    counts = []
    for level in (1, 2):
        ash.set(level=level)
        counts.append(sum(ash.profile.meets(RULES.moves[key].when) for key in moves))
    assert (counts, len(moves)) == ([0, early], early + late)


def test_no_file_overwrites_the_entry_of_another():
    sections = ("moves", "choices", "kits", "tracks", "flags", "lists", "wares", "requirements")
    defined = Counter(
        (section, key)
        for document in bundled.games()[DW]
        for section in sections
        for key in document.data.get(section, {})
    )
    assert [entry for entry, times in defined.items() if times > 1] == []


def answer_everything(game, *people):
    for _ in range(30):
        waiting = [(person, each) for person in (*people, game.mc) for each in person.prompts()]
        if not waiting:
            return
        person, prompt = waiting[0]
        question = prompts.opened(game.table, prompt)[1]
        person.do("answer", some_answers(question), prompt=prompt.id)
    raise AssertionError("These prompts lead to one another without end.")


def some_answers(question):
    typed = {f.name: "Words" for f in question.fields if f.kind == "text" and f.name != "dice"}
    answers = filled_in(question, typed)
    for field in question.fields:
        if field.kind == "pick" and (count := field.wanted or field.least):
            keys = [*field.value, *(each.key for each in field.options if not each.refusal)]
            answers[field.name] = list(dict.fromkeys(keys))[:count]
    return answers


@pytest.mark.parametrize("end", [0, -1], ids=["first offered", "last offered"])
@pytest.mark.parametrize("playbook", CLASSES)
def test_a_class_grows_to_level_ten(game, playbook, end):
    ash, taken = created(game, playbook), set()
    for level in range(1, 10):
        ash.set(xp=level + 7)
        ash.roll("level-up")
        options = [
            each.key for each in asked(ash, "own-move").fields[0].options if not each.refusal
        ]
        ash.answer("own-move", moves=options[end])
        taken.add(options[end])
        answer_everything(game, ash)
    assert (ash["level"], ash["xp"], len(taken)) == (10, 0, 9)
    assert sum(ash.sheet.stats.values()) == sum(SCORES.values()) + 9


def ready_for_anything(game, playbook, late):
    """With all the early moves, or as many of all as can be had together."""
    ash, brann = created(game, playbook), fighter(game)
    monster(game, "Ogre, club d8, 900 HP, 1 armor")
    ash.set(level=6 if late else 2)
    for key in RULES.playbooks[playbook].optional_moves:
        if ash.profile.meets(RULES.moves[key].when):
            ash.do("edit-moves", {"kept": ash.sheet.moves, "new": key}, character=ash.id)
            answer_everything(game, ash, brann)
    carry(ash, "Quiver", "20 ammo")
    carry(ash, "Old mail", "1 armor")
    for key in ("shapeshifter", "quest", "a-safe-place", "a-safer-place", "hack-and-slash"):
        if key in ash.profile.moves:
            make(ash, key, "6 5")
            answer_everything(game, ash, brann)
    hurt(game, ash, "9, ignores armor")
    return ash, brann


def make(person, key, dice):
    question = person.question("roll", character=person.id, move=key)
    answers = some_answers(question) | {"dice": dice}
    foes = [o.key for f in question.fields for o in f.options if o.key.startswith("threat")]
    person.roll(key, **answers | ({"target": foes[0]} if foes else {}))


@pytest.mark.parametrize("late", [False, True], ids=["level 2", "level 6"])
@pytest.mark.parametrize("playbook", ["bard", "druid", "fighter", "paladin", "ranger", "thief"])
def test_every_move_can_be_made_with_every_result_and_option(game, playbook, late):
    ash, brann = ready_for_anything(game, playbook, late)
    # With nothing picked, preparing spells changes nothing.
    moves = {key: m for key, m in ash.profile.moves.items() if "spells" not in m.asks}
    own = {key: move for key, move in moves.items() if move.playable and not move.common}
    assert len(own) >= 4
    for key, move in own.items():
        for dice in ("1 1", "4 4", "6 6") if move.results else ("",):
            played = game.copy()
            make(ash.at(played), key, dice)
            assert played.history[-1].changes, key
            for branch in each_option(played, ash) or [played]:
                answer_everything(branch, ash.at(branch), brann.at(branch))


def each_option(game, person):
    """A table for each option of the first choice that waits."""
    choices = [each for each in person.at(game).prompts() if each.asks == "choice"]
    question = prompts.opened(game.table, choices[0])[1] if choices else None
    field = next((f for f in question.fields if f.name == "picks"), None) if question else None
    keys, tables = [each.key for each in field.options] if field else [], []
    for key in keys:
        picks = [key, *(other for other in keys if other != key)][: max(1, field.least)]
        tables.append(game.copy())
        answers = some_answers(question) | {"picks": picks}
        person.at(tables[-1]).do("answer", answers, prompt=choices[0].id)
    return tables


@pytest.mark.parametrize("lender", ["bard", "druid", "paladin", "ranger", "thief"])
def test_another_class_can_take_and_make_any_move_that_it_is_offered(game, brann, lender):
    hedda = fighter(game, "Hedda")
    monster(game, "Ogre, club d8, 900 HP, 1 armor")
    learn(brann, "fighter-dabbler")
    options = asked(brann, "other-move").fields[0].options
    theirs = RULES.playbooks[lender].own_moves
    keys = [each.key for each in options if each.key in theirs and not each.refusal]
    assert len(keys) >= 10
    for key in keys:
        trial = game.copy()
        people = brann.at(trial), hedda.at(trial)
        people[0].answer("other-move", moves=key)
        answer_everything(trial, *people)
        move = people[0].profile.moves[key]
        if move.playable and not move.needs:
            make(people[0], key, "5 5")
            answer_everything(trial, *people)


@pytest.mark.parametrize("playbook", CLASSES)
def test_a_late_move_is_refused_at_level_five(game, playbook):
    ash = created(game, playbook)
    ash.set(level=4, xp=11)
    ash.roll("level-up")
    moves = RULES.playbooks[playbook].optional_moves
    for key in [key for key in moves if RULES.moves[key].replaces]:
        with pytest.raises(Refusal):
            ash.answer("own-move", moves=key)
