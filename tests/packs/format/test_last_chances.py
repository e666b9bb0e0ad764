"""A roll for one's life at a full track, and what softens harm and the roll that follows it."""

import pytest

from rules.engine.combat import arsenal
from tests.memory import MemoryGame
from tests.rules.helpers import deal, preview, refused

BRINK = """
format: 2
key: brink
name: Brink
stats: {guts: {name: Guts}}
results: {7+: {text: Good.}, 6-: {text: Bad.}}
tracks:
  harm: {name: Harm, shape: boxes, max: 4, common: true}
  luck:
    name: Luck
    shape: counter
    common: true
    bonuses: [{name: lucky, add: 1}]
    boosts:
      - {name: Brace, add: -3, to: flinch, cost: [{erase: luck}]}
      - {name: Push, add: 2, cost: [{erase: luck}]}
flags:
  dead: {name: Dead}
  hard: {name: Hard, bonuses: [{name: hard, add: -2, to: flinch}]}
  scarred:
    name: Scarred
    weapons: [icicle, club]
    adjusts: [{stat: armor, add: 1, tagged: frost}, {stat: harm-dealt, add: 2, tagged: frost}]
weapons: {icicle: {name: Icicle, harm: 1, tags: frost}, club: {name: Club, harm: 1}}
harm:
  track: harm
  dead: dead
  move: flinch
  when_full: cling
  tags: {frost: {name: hoar frost, text: It bites the mind., pierces: [people]}}
moves:
  run: {name: Run, common: true, roll: guts, results: {7+: {text: Away.}, 6-: {text: Caught.}}}
  cling:
    name: Cling to life
    by: rule
    roll: guts
    results: {7+: {text: You live.}, 6-: {text: You die., effects: [{gain: dead}]}}
  flinch:
    name: Flinch
    by: rule
    plain: true
    asks: {n: {name: Harm taken, kind: number}}
    roll: n + 1
    results: {7+: {text: You flinch.}, 6-: {text: You hold.}}
playbooks: {runner: {name: Runner}}
"""
CLING = "Roll: Cling to life"


@pytest.fixture
def rook():
    return MemoryGame(packs=[BRINK]).player("Rook", "runner")


def answer(rook, title, dice, **more):
    rook.do("answer", {"dice": dice, **more}, prompt=rook.prompts()[rook.waiting.index(title)].id)
    return rook.last_roll


@pytest.mark.parametrize(("total", "dies"), [(2, True), (9, False)])
def test_no_amount_of_harm_kills_but_the_roll_may(rook, total, dies):
    assert "dead" not in preview(rook.game, rook, harm=9)
    deal(rook.game, rook, harm=9)
    assert (rook["harm"], rook["dead"], rook.waiting.count(CLING)) == (4, False, 1)
    answer(rook, CLING, total)
    assert rook["dead"] == dies


def test_one_roll_waits_for_many_blows_and_a_later_blow_calls_for_another(rook):
    for _ in range(3):
        deal(rook.game, rook, harm=2)
    assert rook.waiting.count(CLING) == 1
    answer(rook, CLING, 9)
    with refused("down", "until some of that harm is healed"):
        rook.roll("run", 7)
    deal(rook.game, rook, harm=1)
    assert rook.waiting.count(CLING) == 1


def test_a_mark_by_hand_calls_for_it_and_erasing_withdraws_it(rook):
    rook.set(harm=4)
    assert rook.waiting == [CLING]
    rook.set(harm=3)
    assert rook.waiting == []


def test_a_plain_roll_takes_only_the_bonuses_and_boosts_that_name_it(rook):
    rook.set(hard=True, luck=2)
    deal(rook.game, rook, harm=2)
    roll = answer(rook, "Roll: Flinch", 7)
    assert [(each["name"], each["value"]) for each in roll.modifiers] == [
        ("(harm taken + 1)", 3),
        ("hard", -2),
    ]
    assert roll.offers == ["Brace"]
    rook.do("boost", roll=roll.id, boost="Brace")
    assert (rook.last_roll.total, rook["luck"]) == (5, 1)


@pytest.mark.parametrize(("tags", "taken"), [("frost", 2), ("Hoar frost", 2), ("", 3)])
def test_armor_for_one_tag_counts_against_that_alone_though_it_pierces(rook, tags, taken):
    rook.set(scarred=True)
    deal(rook.game, rook, harm=3, tags=tags)
    assert rook["harm"] == taken


def test_extra_harm_for_one_tag_goes_to_those_weapons_alone(rook):
    rook.set(scarred=True)
    found = arsenal.of(rook.profile)
    assert [(each.name, each.harm) for each in found.weapons] == [("Icicle", 3), ("Club", 1)]
    assert (found.total, [each.idle for each in found.armor]) == (0, ["only against hoar frost"])
