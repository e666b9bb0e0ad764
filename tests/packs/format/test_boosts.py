"""A boost that moves a roll by a tier, and is paid for by marking a box."""

import pytest

from campaign.log import results
from tests.memory import MemoryGame
from tests.rules.helpers import refused

CROWNS = """
format: 2
key: crowns
name: Crowns
extends: apocalypse-world
tracks:
  crowns:
    name: Crowns
    common: true
    shape: boxes
    max: 2
    boosts: [{name: Crown, shift: 1, cost: [{mark: crowns}]}]
moves:
  pry:
    name: Pry
    common: true
    roll: 0
    results:
      10+: {text: Two barter., effects: [{mark: barter, by: 2}]}
      7-9: {text: One barter., effects: [{mark: barter}]}
      6-: {text: Nothing.}
"""


@pytest.fixture
def rook():
    return MemoryGame(packs=[CROWNS]).blank("Rook")


@pytest.mark.parametrize("beforehand", [True, False])
@pytest.mark.parametrize(
    ("total", "tier", "barter"), [(2, "7–9", 1), (9, "10+", 2), (11, "10+", 2)]
)
def test_it_moves_the_tier_and_leaves_the_total(rook, beforehand, total, tier, barter):
    roll = rook.roll("pry", total, boosts=["Crown"] if beforehand else [])
    if not beforehand:
        rook.do("boost", roll=roll.id, boost="Crown")
    roll = rook.last_roll
    assert (roll.total, roll.tier, rook["barter"], rook["crowns"]) == (total, tier, barter, 1)
    assert results.shifts_of(roll) == ["Crown moves it up"]


def test_it_is_not_free_once_every_box_is_marked(rook):
    for _ in range(2):
        rook.roll("pry", 2, boosts="Crown")
    with refused("cannot-afford", "That marks Crowns, and Rook has none left to mark."):
        rook.roll("pry", 2, boosts="Crown")
