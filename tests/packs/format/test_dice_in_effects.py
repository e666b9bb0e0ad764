"""Dice in amounts are logged, and fall once."""

import pytest

from tests.packs.format.test_expressions import delvers, with_move
from tests.packs.helpers import add, load_dice
from tests.rules.helpers import asked
from tests.table import Game

LOOT = (
    with_move("""roll: 0
    boosts: [{name: Push, add: 3}]
    bonuses: [{name: luck, add: 3, toggle: offered}]
    results:
      10+: {text: A hoard., effects: [{mark: coin, by: 1000 + 20d100}, {ask: more}]}
      7-9: {text: "{found} coins.", effects: [{let: found, be: 20d100}, {mark: coin, by: found}]}
      6-: {text: Nothing.}""")
    + """choices:
  more:
    name: Dig on?
    options:
      dig: {name: Dig, effects: [{mark: coin, by: 20d100}, {ask: more}]}
      stop: {name: Stop}
"""
)


@pytest.mark.parametrize(
    ("written", "line", "coin"),
    [
        ("d6", "1d6: 3", 3),
        ("2d6 + level", "2d6 + level: 3 + 5 + 3 level = 11", 11),
        ("best(2d6) + 5", "the best of 2d6 + 5: 5 (3 dropped) + 5 = 10", 10),
        ("worst(3d6, 2)", "the worst 2 of 3d6: 1 + 3 (5 dropped) = 4", 4),
        ("1d4 - 2d6", "1d4 − 2d6: 2 − (3 + 5) = −6", -6),
        ("dice(level, 4) * 10", "1d4 for each level × 10: (2 + 2 + 2) × 10 = 60", 60),
        ("min(1d6, 2)", "the lower of 1d6 and 2: the lower of 3 and 2 = 2", 2),
    ],
)
def test_the_log_shows_the_dice_of_an_amount(monkeypatch, written, line, coin):
    load_dice(monkeypatch, d6=[3, 5, 1], d4=[2])
    brute, _ = delvers(with_move(f'effects: [{{mark: coin, by: "{written}"}}]'))
    brute.roll("try")
    assert f"Brann rolls {line}" in brute.game.said.splitlines()
    assert brute["coin"] == coin


@pytest.mark.parametrize(("face", "verdict", "coin"), [(3, "no", 0), (4, "yes", 1)])
def test_dice_decide_whether_an_effect_happens(monkeypatch, face, verdict, coin):
    load_dice(monkeypatch, d6=[face])
    brute, _ = delvers(with_move("effects: [{mark: coin, when: 1d6 >= 4}]"))
    brute.roll("try")
    assert f"rolls for 1d6 at least 4: {face} at least 4, so {verdict}" in brute.game.said
    assert brute["coin"] == coin


def test_each_effect_and_each_use_has_dice_of_its_own():
    twice = "effects: [{mark: coin, by: 20d100}, {erase: coin, by: 20d100}]"
    brute, _ = delvers(with_move(twice))
    throws = []
    for _ in range(3):
        brute.roll("try")
        throws += [line for line in brute.game.said.splitlines() if "rolls" in line]
    assert len(set(throws)) == 6


def test_a_result_quotes_the_amount_that_it_names():
    brute, _ = delvers(LOOT)
    assert brute.roll("try", 7).text == f"{brute['coin']} coins."


def test_an_amount_named_before_the_result_reaches_it(monkeypatch):
    load_dice(monkeypatch, d8=[6])
    brute, _ = delvers(
        with_move("""roll: 0
    effects: [{let: mend, be: 1d8}]
    results: {7+: {text: "Heal {mend}.", effects: [{mark: hp, by: mend}]}, 6-: {text: No.}}""")
    )
    assert (brute.roll("try", 7).text, brute["hp"]) == ("Heal 6.", 6)


def test_a_change_of_tier_and_back_throws_nothing_again():
    brute, _ = delvers(LOOT)
    roll = brute.roll("try", 7)
    found = brute["coin"]
    brute.do("toggle", roll=roll.id, name="luck", on=True)
    assert brute["coin"] == 1000 + found
    brute.do("toggle", roll=roll.id, name="luck", on=False)
    assert brute["coin"] == found


def test_a_choice_that_leads_back_to_itself_throws_anew():
    brute, _ = delvers(LOOT)
    brute.roll("try", 10)
    throws = set()
    for _ in range(2):
        assert asked(brute).title == "Dig on?"
        brute.answer(picks="dig")
        throws |= {line for line in brute.game.said.splitlines() if "rolls" in line}
    assert len(throws) == 2


def test_undoing_a_boost_or_a_choice_and_doing_it_again_gives_the_same_dice(db):
    game = Game()
    add(game, LOOT)
    brute = game.player("Brann", "brute", might=15)
    roll = brute.roll("try", 7)
    for act in (
        lambda: brute.do("boost", roll=roll.id, boost="Push"),
        lambda: brute.answer(picks="dig"),
    ):
        act()
        said = game.said
        assert "rolls" in said
        brute.undo()
        act()
        assert game.said == said


def test_once_play_has_moved_on_the_mc_settles_what_dice_gave():
    brute, _ = delvers(LOOT)
    roll = brute.roll("try", 7, toggles="luck")
    brute.set(coin=5)
    brute.do("toggle", roll=roll.id, name="luck", on=False)
    assert (brute["coin"], brute.last_roll.by_hand) == (5, True)
