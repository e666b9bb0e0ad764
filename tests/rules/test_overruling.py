"""The table outranks the app: the MC may do what a rule forbids."""

from tests.rules.helpers import overheard, refused, weapon


def test_a_rules_refusal_says_that_the_mc_may_overrule_it_and_only_the_mc_can(game, gabi, mc):
    shot = {"character": gabi.id, "weapon": weapon(gabi, "magnefusion").key}
    with refused("needs-unmet", saying="in baseline") as caught:
        mc.do("attack", **shot)
    assert caught.value.by_rule
    with refused("needs-unmet", saying="in baseline"):
        gabi.do("attack", **shot, anyway=1)
    mc.do("attack", **shot, anyway=1)
    assert gabi["ammo"] == 1
    assert "Overruled: The suit is in baseline" in game.said


def test_the_mc_can_allow_an_extra_pick(rook, mc):
    rook.roll("seize-by-force", 7)
    picks = {"picks": ["awe", "less-harm", "more-harm"]}
    mc.do("answer", picks, prompt=rook.prompt().id, anyway=1)
    assert len(rook.last_roll.chosen) == 3


def test_the_mc_can_open_the_second_list_early(gabi, mc):
    gabi.set(experience=5)
    mc.do("answer", {"line": "/human/1"}, prompt=gabi.prompt().id, anyway=1)
    assert gabi["human"]


def test_an_overruled_change_is_still_in_everyones_log(db, game, gabi, mc):
    mc.do("edit-character", {"highlights": ["cool", "hard"]}, character=gabi.id, anyway=1)
    assert overheard(game, gabi).endswith("Gabi highlights cool and hard.")


def test_the_mc_can_roll_a_move_out_of_its_time_or_with_another_stat(gabi, mc):
    mc.do("roll", {"dice": 7, "stat": "hot"}, character=gabi.id, move="stay-down", anyway=1)
    assert gabi.last_roll.total == 5


def test_bad_input_cannot_be_overruled(rook, mc):
    with refused("bad-dice", saying="not a throw") as caught:
        mc.do("roll", {"dice": "9 9"}, character=rook.id, move="act-under-fire", anyway=1)
    assert not caught.value.by_rule


def test_values_set_by_hand_stay_in_range(rook):
    rook.set(harm=9, barter=-3)
    assert (rook["harm"], rook["barter"], rook.waiting) == (6, 0, [])
