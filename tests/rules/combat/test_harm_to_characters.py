from tests.rules.helpers import asked, deal, offered, refused


def test_armor_comes_off_harm_unless_it_is_ap(game, rook):
    rook.set(armor=2)
    deal(game, rook, harm=3)
    assert rook["harm"] == 1
    assert "Rook: 3 harm − 2 armor = 1; 3:00, heals with time" in game.said
    deal(game, rook, harm=2, tags="ap")
    assert rook["harm"] == 3


def test_harm_that_marks_nothing_brings_no_harm_move(game, rook):
    rook.set(armor=2)
    deal(game, rook, harm=1)
    deal(game, rook, harm=5, tags="s-harm")
    assert (rook["harm"], rook.waiting) == (0, [])


def test_the_harm_move_adds_the_harm_taken_and_the_mc_may_skip_it(game, rook, mc):
    rook.set(armor=1)
    deal(game, rook, harm=2, skip="yes")
    assert rook.waiting == []
    deal(game, rook, harm=3)
    rook.answer("suffer-harm", dice=5)
    assert rook.last_roll.total == 7
    assert offered(mc) == (["fall", "drop", "lose-track", "overlook"], 1)


def test_a_high_harm_roll_can_add_one_harm_past_armor_with_no_second_roll(game, rook, mc):
    rook.set(armor=2)
    deal(game, rook, harm=3)
    rook.answer(dice=9)
    mc.answer(picks="worse")
    assert (rook["harm"], rook.waiting) == (2, [])


def test_on_a_low_harm_roll_the_mc_may_trade_a_trouble_for_one_harm(game, rook, mc):
    deal(game, rook, harm=2)
    rook.answer(dice=2)
    mc.answer(picks="fall")
    assert rook["harm"] == 1


def test_a_debility_stops_harm_at_nine_and_lowers_its_stat(game, gabi):
    gabi.set(harm=2)
    deal(game, gabi, harm=3, skip="yes")
    assert gabi["harm"] == 5
    gabi.answer("debility", debility="shattered")
    assert (gabi["harm"], gabi["cool"], gabi.roll("act-under-fire", 7).total) == (3, 1, 8)


def test_no_debility_is_offered_until_harm_passes_nine(game, rook):
    deal(game, rook, harm=3, skip="yes")
    assert rook.waiting == []


def test_past_nine_each_debility_replaces_one_blow_and_is_taken_once(game, rook):
    rook.set(harm=4)
    lowers = {"shattered": "cool", "crippled": "hard", "disfigured": "hot", "broken": "sharp"}
    for n, (debility, stat) in enumerate(lowers.items()):
        deal(game, rook, harm=1, skip="yes")
        assert offered(rook)[0] == list(lowers)[n:]
        rook.answer(debility=debility)
        assert (rook["harm"], rook[stat]) == (4, -1)
    deal(game, rook, harm=1, skip="yes")
    assert rook.waiting == []


def test_a_debility_never_erases_below_nine_after_the_harm_move_eased_the_blow(game, rook, mc):
    rook.set(harm=3)
    deal(game, rook, harm=2)
    rook.answer("suffer-harm", dice=2)
    mc.answer(picks="fall")
    assert "stops at 9:00" in asked(rook).text
    rook.answer(debility="broken")
    assert rook["harm"] == 3


def test_new_harm_ends_being_stabilized(game, rook):
    rook.set(harm=4, stabilized=True)
    deal(game, rook, harm=1)
    assert not rook["stabilized"]


def test_twelve_can_be_revived_and_beyond_it_is_flagged_but_nobody_is_deleted(game, rook):
    deal(game, rook, harm=6, skip="yes")
    assert (rook["harm"], rook["dead"]) == (6, False)
    rook.do("dismiss", prompt=rook.prompt().id)
    deal(game, rook, harm=1)
    assert (rook["dead"], rook.waiting) == (True, ["Take a debility instead?"])
    assert game.table.party() == [rook.sheet]
    rook.answer(debility="crippled")
    assert (rook["harm"], rook["dead"]) == (6, False)


def test_less_harm_from_seizing_comes_off_one_blow(game, rook):
    rook.set(harm_shrugged=1)
    deal(game, rook, harm=2)
    deal(game, rook, harm=2)
    assert (rook["harm"], rook["harm-shrugged"]) == (1 + 2, 0)


def test_less_harm_is_not_spent_on_a_suit_that_stands_empty(game, gabi):
    gabi.set(aboard=False, harm_shrugged=1)
    deal(game, gabi.suit, harm=5)
    assert (gabi["damage"], gabi["harm"], gabi["harm-shrugged"]) == (3, 0, 1)


def test_only_the_mc_deals_harm(rook):
    with refused("mc-only"):
        rook.do("deal-harm", {"targets": rook.id, "harm": 1})
