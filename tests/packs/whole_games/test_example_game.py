"""The guide's game, played from its file alone."""

import pytest

from tests.packs.helpers import FERRY, add
from tests.rules.helpers import refused


@pytest.fixture
def sedge(game):
    add(game, FERRY)
    return game.player("Sedge", "pilot", line=0)


def test_a_night_on_the_ferry(game, sedge):
    wick = game.player("Wick", "lampkeeper", nerve=0, hands=-1, heart=2)
    game.start_session()
    assert (sedge["dark"], wick["dark"], wick["coins"]) == (1, 1, 2)

    # The pilot rolls hands +2 in place of nerve 0.
    assert sedge.roll("brave-the-water", "3 2").total == 7
    sedge.answer("toll", picks="coin")
    assert sedge["coins"] == 0

    # Heart +2, and +1 for warm light.
    roll = wick.roll("hear-a-passenger", "4 3", passenger="The miller")
    assert (roll.total, roll.text) == (10, "The miller pays a coin. Hold 2.")
    wick.do("spend-hold", {"picks": "regret"}, character=wick.id, hold="last-questions")
    assert (wick["coins"], wick.sheet.holds) == (3, {"last-questions": 1})


def test_three_misses_lose_you_in_the_dark_and_teach_you_something(game, sedge):
    for _ in range(3):
        sedge.roll("brave-the-water", "1 1")
    assert (sedge["dark"], sedge["lost"], sedge["lessons"]) == (6, True, 0)
    assert game.mc.waiting == ["Sedge is lost in the dark. What finds them?"]
    assert sedge.roll("brave-the-water", "6 6").total == 13
    sedge.answer("improvement")
    assert sedge["nerve"] == 1

    sedge.roll("trim-the-lamp")
    assert (sedge["dark"], sedge["lost"]) == (4, False)
    with refused("needs-unmet", saying="Oil costs a coin"):
        sedge.roll("trim-the-lamp")
