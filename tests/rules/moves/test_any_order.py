"""The same dice, boosts, help and toggles end in the same state in any order."""

import pytest

from tests.playbooks.helpers import learn
from tests.rules.helpers import asked, clock, offered, refused, start_battle, wounds

LOST = "against the one you called"


def help_with(roll, helper, move="help"):
    return helper.roll(move, 12, on=roll.id, modifier=5)


@pytest.mark.parametrize(("charge", "expected"), [(4, (5, True)), (5, (6, False))])
@pytest.mark.parametrize("order", ["jumpjets help", "help jumpjets", "help"])
def test_an_entrance_boosted_and_helped_to_ten_costs_only_the_jumpjets(
    charged, rook, charge, expected, order
):
    charged.set(charge=charge)
    before_the_dice = [] if "jumpjets" in order else ["Jumpjets"]
    roll = charged.roll("force-an-entrance", 5, boosts=before_the_dice)
    for step in order.split():
        if step == "help":
            help_with(roll, rook)
        else:
            charged.do("boost", roll=roll.id, boost="Jumpjets")
    assert (charged.last_roll.total, charged["charge"], charged["charged"]) == (10, *expected)


def test_help_names_what_came_off(game, charged, rook):
    charged.set(charge=5)
    help_with(charged.roll("force-an-entrance", 7), rook)
    assert "Taken back: Gabi: Charge 12:00 → 11:00" in game.said
    assert "Gabi's suit is charged up" in game.said


def test_a_forward_that_is_switched_on_after_the_roll_is_spent_and_comes_back_when_switched_off(
    rook,
):
    learn(rook, "lost")
    rook.roll("lost", 10)
    first, second = (rook.roll("act-under-fire", 6) for _ in range(2))
    rook.do("toggle", roll=first.id, name=LOST, on=True)
    assert rook["lost-forward"] == 0
    with refused("bonus-spent"):
        rook.do("toggle", roll=second.id, name=LOST, on=True)
    rook.do("toggle", roll=first.id, name=LOST, on=False)
    assert rook["lost-forward"] == 1


def test_dismissing_a_choice_spares_nothing(game, charged, mc):
    charged.roll("cover-ground", 7)
    charged.do("dismiss", prompt=charged.prompt().id)
    assert charged["charge"] == 1
    game.start_session()
    charged.roll("cover-ground", 7)
    game.end_session(clear=["prompts"])
    assert charged["charge"] == 2


def test_after_play_has_moved_on_the_third_pick_is_still_offered(charged, rook, mc):
    roll = charged.roll("cover-ground", 8)
    charged.answer(picks=["fast", "quiet"])
    charged.set(charge=3)
    help_with(roll, rook)
    assert offered(charged, "cover-ground") == (["no-charge", "cover"], 1)
    charged.answer(picks="no-charge")
    assert (charged["charge"], len(charged.last_roll.chosen), mc.waiting) == (2, 3, [])


def test_after_play_has_moved_on_a_lower_tier_gives_up_a_pick(rook, marlow):
    roll = rook.roll("seize-by-force", 10)
    rook.answer(picks=["less-harm", "more-harm", "awe"])
    rook.set(harm_forward=0)
    help_with(roll, marlow, "interfere")
    assert offered(rook, "seize") == (["less-harm", "more-harm", "awe"], 1)
    rook.answer(picks="less-harm")
    assert (rook["harm-shrugged"], len(rook.last_roll.chosen)) == (0, 2)


def test_a_further_pick_is_withdrawn_if_the_tier_drops_back(gabi, rook, marlow):
    roll = rook.roll("seize-by-force", 9)
    rook.answer(picks=["less-harm", "more-harm"])
    rook.set(harm_forward=0)
    help_with(roll, marlow)
    help_with(roll, gabi, "interfere")
    assert (rook.last_roll.total, rook.waiting, rook["harm-shrugged"]) == (8, [], 1)


def test_a_mark_comes_off_a_clock_that_was_marked_again_since(charged, rook, mc):
    roll = charged.roll("force-an-entrance", 7)
    charged.set(charge=3)
    help_with(roll, rook)
    assert (charged["charge"], mc.waiting) == (2, [])


def test_what_has_no_opposite_is_left_to_the_mc(epu, ione, vesh, gm):
    roll = vesh.roll("take-damage", 8, severity="major")
    vesh.do("wound", character=vesh.id, ladder="wounds", level="major", to=0)
    ione.roll("get-involved", 12, on=roll.id, approach="savvy")
    ione.answer(picks="up")
    assert (wounds(vesh), gm.waiting) == ([], ["Vesh · Take Damage (Major) went from 7–9 to 10–11"])


def test_one_helper_who_misses_after_all_leaves_the_others_help(gabi, rook, marlow):
    marlow.set(sitch_read=True)
    roll = rook.roll("read-a-person", 8)
    helping = marlow.roll("help", 6 - marlow.hx(rook), on=roll.id, toggles="acting on a read")
    help_with(roll, gabi)
    marlow.do("toggle", roll=helping.id, name="acting on a read", on=False)
    assert (rook.last_roll.total, rook.sheet.holds) == (9, {"person-questions": 1})
    assert "Marlow" not in [modifier["name"] for modifier in rook.last_roll.modifiers]


@pytest.mark.parametrize("ways", [("up", "down"), ("down", "up")])
def test_one_tier_up_and_one_down_cancel_out(epu, ione, vesh, ways):
    oru = epu.player("Oru", "transhuman")
    roll = vesh.roll("access", 11)
    for helper, way in zip((ione, oru), ways, strict=True):
        helper.roll("get-involved", 12, on=roll.id, approach="savvy")
        helper.answer(picks=way)
    assert vesh.last_roll.tier == "10+"


@pytest.mark.parametrize(("earned", "hx", "experience"), [(1, 3, 0), (3, 2, 1), (-1, 1, 0)])
def test_the_go_round_adds_to_hx_that_was_earned_before_it(
    rook, marlow, mc, earned, hx, experience
):
    rook.set_hx(marlow, earned)
    mc.do("go-round")
    rook.answer("go-round")
    marlow.answer("go-round", **{f"tell:{rook.id}": 2})
    assert (rook.hx(marlow), rook["experience"]) == (hx, experience)


def test_hx_that_a_special_set_exactly_outlasts_the_go_round(game, rook, mc):
    angel = game.player("Ash", "angel")
    angel.roll("angel-special", target=rook.id)
    mc.do("go-round")
    rook.answer("go-round", **{f"tell:{angel.id}": 2})
    fields = [field.name for field in asked(angel, "go-round").fields]
    angel.answer("go-round", **{fields[0]: rook.id})
    assert (angel.hx(rook), angel["experience"]) == (3, 0)


def test_a_result_whose_pay_is_spent_is_left_to_the_mc_and_never_paid_twice(
    game, gabi, rook, marlow, mc
):
    ash = game.player("Ash", "hardholder")
    roll = ash.roll("wealth", 7 - ash["hard"])
    ash.set(barter=0)
    help_with(roll, gabi, "interfere")
    assert mc.waiting == ["Ash · Wealth went from 7–9 to 6−"]
    help_with(roll, rook)
    help_with(roll, marlow)
    assert (ash.last_roll.total, ash["barter"]) == (7, 0)


def test_what_two_rolls_earned_comes_off_only_with_the_last_of_them(gabi, rook, marlow):
    first, second = (rook.roll("read-a-sitch", 7) for _ in range(2))
    help_with(first, marlow, "interfere")
    assert rook["sitch-read"]
    help_with(second, marlow, "interfere")
    assert not rook["sitch-read"]


def test_the_battle_stays_at_nine_while_anyones_miss_stands(game, gabi, rook, marlow):
    start_battle(game)
    roll = rook.roll("maintain-position", 6)
    marlow.roll("maintain-position", 6)
    help_with(roll, gabi)
    assert (rook.last_roll.tier, clock(game)) == ("7–9", 3)
