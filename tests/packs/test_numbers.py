"""A number means the same in a roll, a condition and a text."""

import pytest

from tests.memory import MemoryGame
from tests.playbooks.helpers import learn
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
