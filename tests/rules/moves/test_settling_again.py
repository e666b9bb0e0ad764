"""Help, interference, toggles and boosts, each of which settles a roll again."""

import pytest

from rules.engine.state.pieces import Roll
from tests.rules.helpers import offered, refused

READ = "acting on a read"


@pytest.fixture
def rook(rook):
    rook.set(sitch_read=True)
    return rook


@pytest.fixture
def marlow(marlow):
    marlow.set(sitch_read=True)
    return marlow


def toggle(person, roll, on=True):
    person.do("toggle", roll=roll.id, name=READ, on=on)


def test_help_adds_one_and_interference_takes_two(rook, marlow):
    marlow.roll("help", 10, on=rook.roll("act-under-fire", 6).id)
    assert (rook.last_roll.total, rook.last_roll.tier) == (7, "7–9")
    marlow.roll("interfere", 7, on=rook.roll("act-under-fire", 11).id)
    assert (rook.last_roll.total, rook.last_roll.tier) == (9, "7–9")


def test_a_helper_rolls_their_own_hx_and_a_miss_changes_nothing(rook, marlow):
    marlow.set_hx(rook, -2)
    rook.set_hx(marlow, 3)
    assert marlow.roll("help", 8, on=rook.roll("act-under-fire", 6).id).total == 6
    assert rook.last_roll.total == 6


def test_each_character_gets_one_try_and_none_on_their_own_roll(gabi, rook, marlow):
    roll = rook.roll("act-under-fire", 5)
    marlow.roll("help", 10, on=roll.id)
    with refused("helped-already"):
        marlow.roll("interfere", 10, on=roll.id)
    with refused("needs-a-roll"):
        rook.roll("help", 10, on=roll.id)
    gabi.roll("help", 12, on=roll.id)
    assert rook.last_roll.total == 7


def test_nobody_helps_with_a_harm_roll(rook, marlow):
    with refused("cannot-be-helped"):
        marlow.roll("help", 10, on=rook.roll("suffer-harm", 5, taken=1).id)


def test_the_old_tier_comes_off_while_dice_experience_and_forward_stay(gabi):
    gabi.set(forward=1, sitch_read=True)
    toggle(gabi, gabi.roll("read-a-person", "3 3"))
    assert (gabi.last_roll.dice, gabi.last_roll.total) == ([3, 3], 10)
    assert gabi.sheet.holds == {"person-questions": 3}
    assert (gabi["experience"], gabi["forward"]) == (1, 0)
    toggle(gabi, gabi.last_roll, on=False)
    assert gabi.sheet.holds == {"person-questions": 1}


def test_a_choice_made_on_the_old_tier_comes_off_and_is_asked_again(rook):
    roll = rook.roll("seize-by-force", 9)
    rook.answer(picks=["less-harm", "more-harm"])
    toggle(rook, roll)
    assert (rook["harm-forward"], rook.last_roll.chosen, offered(rook)[1]) == (0, [], 3)


def test_a_choice_is_refused_once_its_tier_has_changed(rook, marlow):
    roll = rook.roll("seize-by-force", 9)
    stale = rook.prompt()
    marlow.roll("help", 10, on=roll.id)
    with refused("gone"):
        rook.do("answer", {"picks": ["awe", "possession"]}, prompt=stale.id)


def test_a_choice_stands_when_the_total_changes_but_not_the_tier(rook):
    roll = rook.roll("seize-by-force", 7)
    rook.answer(picks=["less-harm", "more-harm"])
    toggle(rook, roll)
    assert (rook.last_roll.total, rook["harm-forward"], rook.waiting) == (8, 1, [])


def test_hold_that_was_spent_before_the_help_counts_against_the_new_tier(rook, marlow, mc):
    roll = rook.roll("read-a-person", 9)
    rook.do("spend-hold", {"picks": "honesty"}, character=rook.id, hold="person-questions")
    marlow.roll("help", 10, on=roll.id)
    assert (rook.last_roll.tier, rook.sheet.holds) == ("10+", {"person-questions": 2})
    assert mc.waiting == []


def test_a_roll_that_a_result_led_to_is_never_taken_back(game, rook, marlow, mc):
    roll = rook.roll("seduce-or-manipulate", 10, target=marlow.id, toggles=READ, modifier=-1)
    marlow.answer(picks="refuse")
    marlow.answer(dice=8)
    toggle(rook, roll, on=False)
    assert (len(game.table.all(Roll)), len(mc.waiting)) == (2, 1)


def test_help_that_turns_into_a_miss_comes_off_the_roll_it_helped(rook, marlow):
    helping = marlow.roll("help", 6, on=rook.roll("read-a-person", 6).id, toggles=READ)
    assert rook.sheet.holds == {"person-questions": 1}
    toggle(marlow, helping, on=False)
    assert (rook.last_roll.total, rook.sheet.holds) == (6, {})


def test_help_that_goes_from_weak_to_strong_leaves_the_helped_choice_alone(rook, marlow, mc):
    helping = marlow.roll("help", 9, on=rook.roll("seize-by-force", 6).id)
    rook.answer(picks=["less-harm", "more-harm"])
    toggle(marlow, helping)
    assert (marlow.last_roll.tier, rook.last_roll.total) == ("10+", 7)
    assert (rook["harm-forward"], rook.waiting, mc.waiting) == (1, [], [])


def test_help_restores_a_suit_that_the_old_tier_had_drained(gabi, rook):
    gabi.set(charge=4)
    roll = gabi.roll("charge-up", 4)
    assert (gabi["charge"], gabi["charged"]) == (6, False)
    rook.roll("help", 12, on=roll.id)
    assert (gabi["charge"], gabi["charged"]) == (5, True)


def test_the_cost_of_jumpjets_stays_paid_when_the_tier_changes_later(charged, rook):
    roll = charged.roll("force-an-entrance", 5)
    charged.do("boost", roll=roll.id, boost="Jumpjets")
    assert (charged.last_roll.total, charged["charge"]) == (9, 2)
    rook.roll("help", 12, on=roll.id)
    assert (charged.last_roll.tier, charged["charge"]) == ("10+", 1)


def test_only_its_own_player_or_the_mc_changes_a_roll(rook, marlow, mc):
    roll = rook.roll("act-under-fire", 6)
    with refused("not-yours"):
        toggle(marlow, roll)
    toggle(mc, roll)
    assert rook.last_roll.total == 7
