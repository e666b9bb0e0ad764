"""A `when` holds at the moment that its move or option is taken."""

import pytest

from tests.memory import MemoryGame
from tests.rules.helpers import offered, refused

MAGES = """
format: 1
key: mages
name: Mages
stats: {wit: {name: Wit}}
results: {7+: {text: Good.}, 6-: {text: Bad.}}
battle: {}
tracks:
  level: {name: Level, shape: counter, max: 10, common: true}
  prepared: {name: Prepared, shape: counter, max: 10, common: true}
moves:
  study: {name: Study, common: true, effects: [{pick: own-move, count: 2}]}
  borrow: {name: Borrow, common: true, effects: [{pick: other-move}]}
  grow: {name: Grow, common: true, effects: [{pick: improvement}]}
  prepare: {name: Prepare, common: true, effects: [{ask: spells, count: 5, at_least: 1}]}
  bargain: {name: Bargain, common: true, effects: [{ask: wares, count: 2}]}
  spark: {name: Spark}
  ward: {name: Ward, when: battle}
  fire: {name: Fire, when: [level >= 6, prepared < 1], kits: [tome]}
  frost: {name: Frost, when: [level >= 6, prepared < 1], kits: [tome]}
  smite: {name: Smite, when: level >= 6}
kits:
  tome: {name: Tome, starts_with: {prepared: 1}}
choices:
  spells:
    name: Prepare spells
    options:
      light: {name: Light, when: prepared < level, effects: [{mark: prepared}]}
      alarm: {name: Alarm, when: prepared < level, effects: [{mark: prepared}]}
      charm: {name: Charm, when: prepared < level, effects: [{mark: prepared}]}
      sleep:
        name: Sleep
        refused_when: prepared >= level
        refusal: Your head is full.
        effects: [{mark: prepared}]
  wares:
    name: Two for the price of one level
    effects: [{erase: level}]
    options:
      ink: {name: Ink, when: level >= 1, effects: [{mark: prepared}]}
      quill: {name: Quill, when: level >= 1, effects: [{mark: prepared}]}
improvements:
  borrow: {name: Another's move, effects: [{pick: other-move}]}
  wit: {name: More wit, effects: [{improve: wit}]}
playbooks:
  mage:
    name: Mage
    optional_moves: [fire, frost, spark, ward]
    choose_moves: 1
    starts_with: {level: 2}
    improvements: [borrow, wit]
  priest: {name: Priest, optional_moves: [smite]}
"""


@pytest.fixture
def mage():
    return MemoryGame(packs=[MAGES]).player("Ysa", "mage", wit=0)


def test_creation_offers_no_move_of_a_higher_level(mage):
    assert mage.sheet.moves == ["spark"]


@pytest.mark.parametrize(
    ("level", "own", "other"), [(5, ["ward"], []), (6, ["fire", "frost", "ward"], ["smite"])]
)
def test_a_pick_of_moves_offers_those_whose_conditions_hold(mage, level, own, other):
    mage.set(level=level)
    mage.roll("study")
    mage.roll("borrow")
    assert (offered(mage, "own-move")[0], offered(mage, "other-move")[0]) == (own, other)


def test_an_improvement_is_not_spent_on_a_pick_with_nothing_open(mage):
    mage.roll("grow")
    with refused("option-refused", "nothing left to pick"):
        mage.answer("improvement", line="mage/borrow/1")


def test_the_mc_can_still_give_any_move_by_hand(mage):
    mage.game.mc.do("edit-moves", {"new": "smite", "kept": ["spark"]}, character=mage.id)
    assert mage.sheet.moves == ["spark", "smite"]


def test_two_moves_that_rule_each_other_out_are_not_taken_together(mage):
    mage.set(level=6)
    mage.roll("study")
    with refused("option-refused", "“Frost” cannot go with"):
        mage.answer("own-move", moves=["fire", "frost"])
    assert mage.sheet.moves == ["spark"]


@pytest.mark.parametrize(
    ("third", "reason"), [("charm", "“Charm” cannot go with"), ("sleep", "Your head is full")]
)
def test_two_levels_prepare_two_spells_and_no_more(mage, third, reason):
    mage.roll("prepare")
    with refused("option-refused", reason):
        mage.answer("spells", picks=["light", "alarm", third])
    assert mage["prepared"] == 0
    mage.answer("spells", picks=["alarm", third])
    assert mage["prepared"] == 2


def test_what_a_choice_itself_costs_rules_out_none_of_its_picks(mage):
    mage.set(level=1)
    mage.roll("bargain")
    mage.answer("wares", picks=["ink", "quill"])
    assert (mage["level"], mage["prepared"]) == (0, 2)
