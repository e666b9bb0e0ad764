"""A number means the same in a roll, a condition and a text."""

import pytest

from rules.engine.state.pieces import Tie
from tests.memory import MemoryGame
from tests.packs.helpers import extension
from tests.playbooks.helpers import learn
from tests.rules.helpers import refused
from tests.table import EPU

PLATING = """
format: 1
key: plating
name: Plating
extends: apocalypse-world
moves:
  plating: {name: Plating, common: true, adjusts: [{stat: armor, add: 2}]}
  ram:
    name: Ram
    common: true
    when: armor >= 1
    roll: armor
    effects: [{mark: barter, by: armor, when: armor = 2}]
    results: {7+: {text: "You hit with {armor} armor and {cool} cool."}, 6-: {text: You miss.}}
"""
PRICES = """
format: 1
key: prices
name: Prices
extends: eclipse-phase-uncharted
advancement:
  track: xp
  moves: own-moves
  stat_price: {flat: 2, per_stat_point: 2}
  move_price: {at_least: 5}
"""
STRINGS = extension(
    "strings",
    """tracks:
  luck:
    name: Luck
    shape: counter
    common: true
    boosts: [{name: Luck, add: 1, cost: [{erase: luck}]}]
relations:
  strings: {name: Strings, toward: "on", resets_at: 5, on_reset: [{say: "{name} owns {target}."}]}
requirements:
  hooked: {when: strings >= 1, refusal: "You have {strings} on {target}."}
moves:
  count: {name: Count, common: true, effects: [{say: "{others} others, {holding-surplus} surplus"}]}
  tug:
    name: Tug
    common: true
    needs: hooked
    asks: &whom {whom: {kind: character, name: Whom}}
    effects: [{relate: strings, by: -1}]
  pull:
    name: Pull
    common: true
    asks: *whom
    roll: strings
    boosts: [{name: String, add: 1, cost: [{relate: strings, by: -1}]}]
    results:
      7+: {text: "You had {strings}.", effects: [{relate: strings, by: -1}]}
      6-: {text: It snaps., effects: [{relate: strings, by: -9}]}""",
)


def test_armor_from_a_move_counts_in_a_condition_a_roll_an_amount_and_a_text():
    rook = MemoryGame(packs=[PLATING]).blank("Rook")
    rook.set(shattered=True)
    roll = rook.roll("ram", 7)
    assert (roll.total, rook["barter"]) == (9, 2)
    assert roll.text == "You hit with 2 armor and −1 cool."


@pytest.mark.parametrize(("worn", "naked", "armor"), [(0, False, 1), (0, True, 2), (1, True, 1)])
def test_a_change_to_armor_that_asks_about_armor_sees_what_is_worn(worn, naked, armor):
    rook = MemoryGame().blank("Rook")
    learn(rook, "impossible-reflexes")
    rook.set(armor=worn, near_naked=naked)
    assert rook["armor"] == armor
    assert rook.profile.meets([f"armor = {armor}"])


@pytest.mark.parametrize(("aim", "price"), [("savvy", 2 + 2 * 3), ("", 5)])
def test_a_pack_sets_the_price_of_an_advance(aim, price):
    ione = MemoryGame(EPU, [PRICES]).player("Ione", "transhuman", trigger="A secret", aim=aim)
    assert f"It costs {price} XP" in ione.question("advance", character=ione.id).text


@pytest.fixture
def pair():
    game = MemoryGame(packs=[STRINGS])
    return game, game.blank("Rook"), game.blank("Ash")


def string(owner, other, value):
    ends = {"owner": owner.id, "other": other.id}
    owner.game.mc.do("add-tie", ends | {"relation": "strings", "value": value})
    return owner.table.all(Tie)[-1]


def test_a_need_reads_a_relation_with_whoever_is_picked(pair):
    game, rook, ash = pair
    string(rook, ash, 1)
    rook.roll("tug", whom=ash.id)
    assert game.table.all(Tie) == []
    with refused("needs-unmet", "You have 0 on Ash."):
        rook.roll("tug", whom=ash.id)


def test_a_text_quotes_any_number_that_can_be_rolled_or_compared(pair):
    game, rook, _ = pair
    rook.roll("count")
    assert "1 others, 0 surplus" in game.said
    boss = game.player("Boss", "hardholder")
    boss.roll("count")
    assert boss["holding-surplus"] > 0
    assert f"2 others, {boss['holding-surplus']} surplus" in game.said


def test_a_helped_result_is_worded_as_if_it_had_been_rolled(pair):
    _, rook, ash = pair
    string(rook, ash, 3)
    missed = rook.roll("pull", 3, whom=ash.id)
    ash.roll("help", 12, on=missed.id)
    assert rook.last_roll.text == "You had 3."


def test_a_boost_is_paid_on_the_target_and_cannot_be_had_for_nothing(pair):
    game, rook, ash = pair
    for boost in ("String", "Luck"):
        with refused("cannot-afford"):
            rook.roll("pull", 7, whom=ash.id, boosts=boost)
    string(rook, ash, 3)
    assert rook.roll("pull", 7, whom=ash.id, boosts="String").total == 11
    assert [tie.value for tie in game.table.all(Tie)] == [1]


@pytest.mark.parametrize(("visibility", "name"), [("named", "Foster"), ("hidden", "someone")])
def test_a_reset_names_the_npc_at_the_other_end_unless_they_are_hidden(pair, visibility, name):
    game, rook, _ = pair
    tie = string(rook, game.threat("Foster", visibility=visibility), 4)
    game.mc.do("count-tie", tie=tie.id, step=1)
    assert f"Rook owns {name}." in game.said
