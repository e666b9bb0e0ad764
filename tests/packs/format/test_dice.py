"""Rolls with dice of their own, advantage, a cap, and a total that is set."""

import pytest

from campaign.drawing import dice_buttons
from campaign.log import results
from rules.engine.moves import rolls, totals
from tests.memory import MemoryGame
from tests.packs.helpers import FERRY, add, extension, refusal_in_game
from tests.rules.helpers import refused, state
from tests.visitors import OpenPages
from tests.worlds import exported, restored

FORTUNE = extension(
    "fortune",
    """cap: [-3, 4]
tracks:
  luck:
    name: Luck
    common: true
    shape: boxes
    max: 7
    boosts:
      - {name: Luck, becomes: 12, cost: [{mark: luck}]}
      - {name: Focus, grants: advantage, cost: [{mark: luck}]}
  edge:
    name: Edge
    common: true
    shape: counter
    bonuses: [{name: an edge, grants: advantage, per: edge, spent: true, toggle: preset}]
  lessons: {name: Lessons, common: true, shape: counter}
flags:
  dazed: {name: Dazed, bonuses: [{name: dazed, grants: disadvantage}]}
  guarded:
    name: Guarded
    bonuses: [{name: a guard, add: 1, at_least: 7, at_most: 9, toggle: preset}]
everyone:
  triggers: [{event: miss, effects: [{mark: lessons}]}]
moves:
  omen:
    name: Omen
    common: true
    roll: 0
    dice: d20
    cap: [0, 1]
    results: {18+: {text: Bright.}, 6-17: {text: Grey.}, 5-: {text: Dark.}}
  steady: {name: Steady, common: true, assists: true, effects: [{lend: advantage}]}
  cheer: {name: Cheer, common: true, assists: true, effects: [{assist: 1, once_for: everyone}]}
  nudge: {name: Nudge, common: true, assists: true, effects: [{assist: 1, once_for: each}]}""",
)
BARE = "stat:cool"


class Loaded:
    """Dice that fall as they are told to."""

    def __init__(self, *faces):
        self.faces, self.sides = list(faces), []

    def randint(self, least, most):
        self.sides.append(most)
        return self.faces.pop(0)


@pytest.fixture
def fortune():
    game = MemoryGame(packs=[FORTUNE])
    return game, game.blank("Rook"), game.blank("Ash")


def summed(person):
    return results.summed(results.shown(person.last_roll))


def switch_on(person, flag):
    person.do("switch", holder=person.id, flag=flag, on=1)


def test_a_move_throws_and_reads_its_own_dice(fortune):
    game, rook, _ = fortune
    game.dice = Loaded(18)
    assert (rook.roll("omen").grade, game.dice.sides) == ("strong", [20])
    assert rook.roll("omen", 17).grade == "weak"
    for typed in ("21", "4 3"):
        with refused("bad-dice"):
            rook.roll("omen", typed)


@pytest.mark.parametrize(
    ("dice", "tiers"),
    [
        ("2d10", ("9-", "10-14", "15+")),
        ("3d6", ("8-", "9-12", "13+")),
        ("d6", ("3-", "4-5", "6+")),
    ],
)
def test_grades_come_from_the_tiers(dice, tiers):
    pack = FERRY.replace("6-:", "MISS:").replace("7-9:", "WEAK:").replace("10+:", "STRONG:")
    for old, new in zip(("MISS", "WEAK", "STRONG"), tiers, strict=True):
        pack = pack.replace(old, new)
    game = MemoryGame(packs=[f"{pack}\ndice: {dice}\n"])
    pilot = game.join("Pilot")
    while pilot.sheet.step:
        answers = {"playbook": "pilot", "name": "Pilot", "line": "0"}
        pilot.do("create", answers, character=pilot.id, step=pilot.sheet.step)
    rolls = [pilot.roll("stat:nerve", 4, modifier=added) for added in range(-4, 16)]
    found = {roll.tier.replace("−", "-").replace("–", "-"): roll.grade for roll in rolls}
    assert found == dict(zip(tiers, ["miss", "weak", "strong"], strict=True))


def test_a_tier_may_name_its_own_grade():
    game = MemoryGame(packs=[FORTUNE.replace("{text: Grey.}", "{text: Grey., grade: miss}")])
    rook = game.blank("Rook")
    assert (rook.roll("omen", 10).grade, rook["lessons"]) == ("miss", 1)


@pytest.mark.parametrize(
    ("edge", "said"),
    [
        ("advantage", "5 + 6 (advantage, dropped 2) + 0 cool = 11"),
        ("disadvantage", "2 + 5 (disadvantage, dropped 6) + 0 cool = 7"),
    ],
)
def test_by_hand_the_best_or_worst_two_of_three_count(fortune, edge, said):
    game, rook, _ = fortune
    game.dice = Loaded(2, 5, 6)
    rook.roll(BARE, **{"dice:edge": edge})
    assert summed(rook) == said
    rook.roll(BARE, "2 5 6", **{"dice:edge": edge})
    assert summed(rook) == f"{said}, physical dice"


def test_advantage_and_disadvantage_cancel_however_many_there_are(fortune):
    game, rook, _ = fortune
    switch_on(rook, "dazed")
    rook.do("mark", holder=rook.id, track="edge", to=2)
    game.dice = Loaded(3, 4)
    rook.roll(BARE, **{"dice:edge": "advantage"})
    assert summed(rook) == "3 + 4 (advantage and disadvantage cancel) + 0 cool = 7"
    assert rook["edge"] == 1


def test_switching_advantage_off_and_on_throws_no_new_die(fortune):
    game, rook, _ = fortune
    rook.do("mark", holder=rook.id, track="edge", to=1)
    game.dice = Loaded(1, 4, 6)
    roll = rook.roll(BARE)
    assert summed(rook) == "4 + 6 (advantage from an edge, dropped 1) + 0 cool = 10"
    for on, after in ((0, (5, 1, 1)), (1, (10, 0, 0))):
        rook.do("toggle", roll=roll.id, name="an edge", on=on)
        assert (rook.last_roll.total, rook["edge"], rook["lessons"]) == after


def test_advantage_that_is_bought_or_lent_afterwards_throws_the_third_die(fortune):
    game, rook, ash = fortune
    game.dice = Loaded(6, 5)
    rook.do("boost", roll=rook.roll(BARE, "1 4").id, boost="Focus")
    assert (rook.last_roll.total, rook["luck"], rook["lessons"]) == (10, 1, 0)
    ash.roll("steady", on=rook.roll(BARE, "1 4").id)
    assert totals.working(rook.last_roll) == "4 + 5 (advantage from Ash, dropped 1) + 0 cool"


def test_physical_dice_that_were_not_all_typed_are_left_as_they_are(fortune):
    _, rook, ash = fortune
    with refused("bad-dice"):
        rook.roll(BARE, "1 4 6")
    with refused("bad-dice"):
        rook.do("boost", roll=rook.roll(BARE, 5).id, boost="Focus")
    switch_on(rook, "dazed")
    roll = rook.roll(BARE, "1 4")
    ash.roll("cheer", on=roll.id)
    assert totals.working(rook.last_roll) == "1 + 4 (disadvantage from dazed) + 0 cool + 1 Ash"


def test_the_cap_holds_both_ways_and_against_help(fortune):
    _, rook, ash = fortune
    assert rook.roll(BARE, 7, modifier=-5).total == 4
    assert rook.roll("omen", 7, modifier=3).total == 8
    roll = rook.roll(BARE, 5, modifier=4)
    ash.roll("cheer", on=roll.id)
    assert totals.working(rook.last_roll) == "5 + 0 cool + 4 one-off + 1 Ash − 1 (capped at +4)"
    rook.do("toggle", roll=roll.id, name="one-off", on=0)
    assert summed(rook) == "5 + 0 cool + 1 Ash = 6, physical dice"


def test_the_total_becomes_12_whatever_else_changes(fortune):
    game, rook, ash = fortune
    roll = rook.roll(BARE, "1 2")
    rook.do("boost", roll=roll.id, boost="Luck")
    assert summed(rook) == "1 + 2 + 0 cool + 9 Luck (becomes 12) = 12, physical dice"
    assert (rook.last_roll.grade, rook["luck"], rook["lessons"]) == ("strong", 1, 0)
    ash.roll("cheer", on=roll.id)
    assert rook.last_roll.total == 12
    for _ in range(2):
        game.take_back_newest()
    assert (rook.last_roll.total, rook["luck"], rook["lessons"]) == (3, 0, 1)


def test_a_bonus_may_add_and_keep_the_total_within_bounds(fortune):
    _, rook, _ = fortune
    switch_on(rook, "guarded")
    assert [rook.roll(BARE, dice).total for dice in (2, 7, 12)] == [7, 8, 9]
    rook.do("toggle", roll=rook.last_roll.id, name="a guard", on=0)
    assert rook.last_roll.total == 12


def test_help_may_count_once_for_each_or_once_for_everyone(fortune):
    game, rook, ash = fortune
    helpers = ash, game.blank("Lark")
    for move, total in (("cheer", 6), ("nudge", 7)):
        roll = rook.roll(BARE, 5)
        for helper in helpers:
            helper.roll(move, on=roll.id)
        with refused("helped-already"):
            ash.roll(move, on=roll.id)
        assert rook.last_roll.total == total


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("dice: d20", "dice: twenty", "is not dice like 2d6"),
        ("cap: [-3, 4]", "cap: [4]", "such as [-3, 4]"),
        ("becomes: 12", "becomes: 12, add: 1", "`add` would do nothing"),
        ("at_least: 7", "at_least: 10", "above `at_most`"),
        ("name: Steady,", "name: Steady, dice: d8,", "needs `roll`"),
    ],
)
def test_dice_that_make_no_sense_are_refused(old, new, cause):
    assert cause in refusal_in_game(FORTUNE.replace(old, new))


def test_they_are_drawn_live_exported_and_undone(game, rook, marlow):
    add(game, FORTUNE)
    before, watching = state(game), OpenPages(marlow.seat)
    roll = rook.roll(BARE, "1 2 3", **{"dice:edge": "disadvantage"})
    rook.do("boost", roll=roll.id, boost="Luck")
    pushed = "".join(watching.frames())
    assert all(words in pushed for words in ("dropped 3", "Luck (becomes 12)", "figure dropped"))
    copy = restored(exported(game))
    assert state(copy) == state(game)
    copy.mc.undo()
    assert (rook.at(copy).last_roll.tier, rook.at(copy)["lessons"]) == ("6−", 1)
    copy.mc.undo()
    assert state(copy) == before


def test_a_rolled_expression_is_bracketed_in_the_sum_and_left_off_the_button():
    move = "{name: Try, common: true, roll: cool + 1, results: {7+: {text: Y}, 6-: {text: N}}}"
    rook = MemoryGame(packs=[extension("sums", f"moves: {{try: {move}}}")]).blank("Rook", cool=2)
    situation, found = rolls.start(rook.table, rook.sheet, "try")
    button = dice_buttons.single(situation.profile, situation, found, [])
    assert (button.name, button.total) == ("", "+3")
    assert totals.working(rook.roll("try", "1 4")) == "1 + 4 + 3 (cool + 1)"
