from tests.rules.helpers import (
    asked,
    clock,
    fighter,
    fire,
    fire_on,
    offered,
    position,
    refused,
    start_battle,
    tick,
)

MOVES = {"covering-fire", "maintain-position", "stay-down", "follow-through"}


def fire_by_tick(game, person, ticks):
    found = []
    for _ in range(ticks):
        found.append(fire_on(person))
        tick(game)
    return found


def test_the_four_moves_are_there_only_during_a_battle(game, rook, mc):
    with refused("move-unavailable"):
        rook.roll("stay-down", 10)
    start_battle(game)
    assert rook.profile.moves.keys() >= MOVES
    with refused("battle-under-way"):
        start_battle(game)
    mc.do("end-battle")
    assert not MOVES & rook.profile.moves.keys()


def test_fire_is_incidental_before_nine_and_concentrated_up_to_twelve(game, rook):
    start_battle(game)
    assert fire_by_tick(game, rook, 6) == ["incidental"] * 3 + ["concentrated"] * 3
    with refused("battle-over"):
        tick(game)


def test_two_taps_on_one_tick_advance_it_once(game, mc):
    start_battle(game)
    tick(game)
    with refused("moved-on"):
        mc.do("next-tick", seen=0)


def test_a_tick_leaves_the_mc_one_list_of_the_harm_that_it_would_deal(game, gabi, rook, marlow, mc):
    start_battle(game, 2, [game.threat("Raiders", "gang", harm=2, size=1)])
    marlow.roll("stay-down", 10)
    tick(game)
    dialog = mc.question("answer", prompt=mc.prompt().id)
    assert asked(mc).text == "Gabi's suit 0 · Rook 1"
    assert [line.partition(";")[0] for line in dialog.preview] == [
        "Gabi's suit: 1 harm − 2 armor = 0",
        "Rook: 1 harm",
    ]
    tick(game)
    assert (mc.waiting, rook["harm"]) == (["Fire from 9:00 to 10:00"], 0)
    mc.answer()
    assert (gabi["damage"], rook["harm"], marlow["harm"]) == (1, 3, 0)


def test_the_mc_can_spare_anyone_from_a_ticks_fire(game, rook, marlow, mc):
    start_battle(game)
    tick(game)
    mc.answer(hit=marlow.id)
    tick(game)
    mc.answer(hit=[])
    assert (rook["harm"], marlow["harm"]) == (0, 1)


def test_a_roll_or_an_attack_counts_as_acting_until_the_next_tick(game, charged, rook):
    start_battle(game)
    rook.roll("suffer-harm", 7, taken=1)
    assert not fighter(rook).acted
    rook.roll("act-under-fire", 7)
    fire(charged)
    assert (fighter(rook).acted, fighter(charged).acted) == (True, True)
    tick(game)
    assert (fighter(rook).acted, fighter(charged).acted) == (False, False)


def test_missed_covering_fire_jumps_an_early_clock_and_fire_lands_now(game, gabi, rook, mc):
    start_battle(game, 1, [game.threat("Sniper", harm=3)])
    gabi.roll("covering-fire", 4, target=rook.id)
    assert (clock(game), mc.waiting) == (3, ["Rook takes concentrated fire now"])
    tick(game)
    gabi.roll("covering-fire", 4, target=rook.id)
    assert clock(game) == 4
    mc.answer("fire")
    assert (rook["harm"], gabi["damage"]) == (3, 0)


def test_strong_covering_fire_protects_an_ally_for_this_tick(game, gabi, rook):
    start_battle(game, 3)
    assert gabi.roll("covering-fire", 8, target=rook.id).total == 10
    assert fire_on(gabi) == "concentrated"
    assert fire_by_tick(game, rook, 2) == ["incidental", "concentrated"]


def test_weak_covering_fire_leaves_an_ally_untenable_until_they_maintain(game, gabi, rook):
    start_battle(game, 3)
    gabi.roll("covering-fire", 6, target=rook.id)
    assert (position(rook), fire_on(rook)) == ("untenable", "concentrated")
    rook.roll("maintain-position", 7)
    assert position(rook) == "holding for 1 tick"
    assert fire_by_tick(game, rook, 2) == ["incidental", "concentrated"]


def test_a_strong_hold_lasts_three_ticks(game, gabi):
    start_battle(game, 2)
    assert gabi.roll("maintain-position", 9).total == 10
    assert fire_by_tick(game, gabi, 4) == ["incidental"] * 3 + ["concentrated"]


def test_a_jump_of_the_clock_uses_up_no_protection_and_it_can_be_given_up(game, rook, marlow):
    start_battle(game)
    rook.roll("maintain-position", 10)
    marlow.roll("maintain-position", 5)
    assert (clock(game), position(rook)) == (3, "holding for 3 ticks")
    rook.do("give-up-position", character=rook.id)
    assert position(rook) == "exposed"


def test_a_missed_hold_means_giving_up_the_position_or_taking_fire(game, rook, mc):
    start_battle(game, 1)
    for pick, waiting in [("abandon", []), ("stay", ["Rook takes concentrated fire now"])]:
        rook.roll("maintain-position", 5)
        rook.answer(picks=pick)
        assert (clock(game), mc.waiting) == (3, waiting)


def test_staying_down_lasts_to_the_end_of_this_battle(game, gabi, rook, mc):
    start_battle(game, 1)
    assert gabi.roll("stay-down", 8).total == 10
    rook.roll("stay-down", 7)
    assert fire_by_tick(game, gabi, 5) == ["none"] * 5
    assert fire_on(rook) == "incidental"
    mc.do("end-battle")
    start_battle(game)
    assert position(gabi) == "exposed"


def test_missing_stay_down_means_moving_or_taking_fire_with_no_jump(game, rook):
    start_battle(game, 1)
    rook.roll("stay-down", 5)
    assert (clock(game), offered(rook)) == (1, (["abandon", "stay"], 1))


def test_following_through_rolls_hx_for_a_character_and_sharp_for_an_npc(game, gabi, rook, mc):
    start_battle(game)
    rook.set_hx(gabi, 1)
    assert gabi.roll("follow-through", 9, target=rook.id).total == 7
    assert gabi.roll("follow-through", 7, target="none").total == 9
    assert (mc.waiting, gabi["experience"]) == ([], 1)


def test_the_mc_picks_what_a_strong_follow_through_gains(game, rook, marlow, mc):
    start_battle(game, 3)
    for pick in ("harm", "avoid", "secure"):
        rook.roll("follow-through", 10, target=marlow.id)
        assert len(offered(mc)[0]) == 5
        mc.answer(picks=pick)
    mc.answer("secure-whom", target=marlow.id)
    assert (rook["harm-forward"], fire_on(rook), fire_on(marlow)) == (1, "none", "incidental")


def test_a_missed_follow_through_gains_for_an_npc_instead(game, rook, mc):
    start_battle(game)
    rook.roll("follow-through", 5, target="none")
    mc.answer("follow-through-npc", picks="harm")
    assert (rook["harm-forward"], clock(game)) == (0, 0)


def test_help_that_saves_a_miss_puts_the_clock_back(game, rook, marlow, mc):
    start_battle(game, 1)
    marlow.roll("help", 10, on=rook.roll("covering-fire", 6, target=marlow.id).id)
    assert (clock(game), mc.waiting, position(marlow)) == (1, [], "untenable")


def test_the_mc_sets_who_fights_and_where_they_stand(game, rook, marlow, mc):
    start_battle(game, 3)
    mc.do("edit-battle", {"name": "The ford", "party": rook.id})
    mc.do("add-enemy", {"name": "Gun truck", "harm": 4, "size": "vehicle"})
    mc.do("set-position", {"stance": "holding", "ticks": 1}, character=rook.id)
    assert (fighter(marlow), position(rook)) == (None, "holding for 1 tick")
    tick(game)
    tick(game)
    mc.answer()
    mc.do("end-battle")
    assert (rook["harm"], game.said) == (4, "Battle ends at 11:00: The ford")


def test_a_position_set_by_hand_lasts_as_long_as_it_says(game, rook, marlow, mc):
    start_battle(game, 3)
    mc.do("set-position", {"stance": "untouched"}, character=rook.id)
    mc.do("set-position", {"stance": "down"}, character=marlow.id)
    assert fire_by_tick(game, rook, 2) == ["none", "concentrated"]
    assert fire_on(marlow) == "none"


def test_saying_who_has_acted_leaves_a_position_its_time(game, rook, mc):
    start_battle(game)
    rook.roll("maintain-position", 10)
    tick(game)
    mc.do("set-position", {"stance": "holding", "acted": "yes"}, character=rook.id)
    assert (position(rook), fighter(rook).acted) == ("holding for 2 ticks", True)


def test_a_form_with_everyone_unticked_stays_so_when_it_is_drawn_again(game, rook, mc):
    start_battle(game)
    tick(game)
    dialog = mc.question("answer", {"was:hit": ["", rook.id]}, prompt=mc.prompt().id)
    assert (dialog.fields[0].value, dialog.preview) == ([], [])
