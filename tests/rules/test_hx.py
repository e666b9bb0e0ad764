from tests.rules.helpers import deal, offered, refused


def test_the_dolphin_has_minus_two_both_ways_with_everyone_latecomers_too(game, rook, marlow):
    gabi = game.dolphin()
    game.mc.do("go-round")
    late = game.player("Late", "angel")
    for other in (rook, marlow, late):
        assert (gabi.hx(other), other.hx(gabi)) == (-2, -2)
    assert not any("history" in title for title in gabi.waiting)


def test_being_named_at_session_end_raises_her_hx_and_unlocks_her_highlights(game, gabi, marlow):
    gabi.set_hx(marlow, -1)
    marlow.set_hx(gabi, 1)
    assert gabi.sheet.highlights_locked
    game.start_session()
    game.end_session()
    marlow.answer("knows-you-better", target=gabi.id)
    assert (gabi.hx(marlow), marlow.hx(gabi), gabi.sheet.highlights_locked) == (0, 1, False)
    gabi.set_hx(marlow, -2)
    assert not gabi.sheet.highlights_locked


def test_locked_highlights_do_not_change(game, gabi):
    with refused("highlights-locked"):
        gabi.do("call-for-highlights", character=gabi.id)
    with refused("highlights-locked"):
        gabi.do("edit-character", {"highlights": ["cool", "hard"]}, character=gabi.id)
    game.start_session(highlights="yes")
    assert set(gabi.sheet.highlights.values()) == {"sharp", "weird"}


def test_the_dolphin_highlights_sharp_and_either_hot_or_weird(game):
    assert set(game.dolphin(highlight="hot").sheet.highlights.values()) == {"sharp", "hot"}
    with refused("not-on-offer"):
        game.dolphin("Luis", highlight="cool")


def test_the_highest_hx_on_your_sheet_and_the_mc_each_highlight_a_stat(gabi, rook, marlow, mc):
    rook.set_hx(marlow, 1)
    gabi.set_hx(rook, 3)
    rook.do("call-for-highlights", character=rook.id)
    assert gabi.waiting == []
    marlow.answer("highlight", stat="hard")
    assert "hard" not in offered(mc)[0]
    mc.answer("highlight", stat="cool")
    assert set(rook.sheet.highlights.values()) == {"hard", "cool"}


def test_harm_raises_the_victims_hx_a_point_at_a_time_through_a_reset(game, gabi, rook):
    rook.set_hx(gabi, 3)
    deal(game, rook, harm=2, dealer=gabi.id)
    assert (rook.hx(gabi), rook["experience"], gabi.hx(rook)) == (2, 1, -2)
    assert "+3 → +4, and resets to +1" in game.said


def test_minus_four_resets_to_minus_one_with_experience(rook, marlow):
    rook.set_hx(marlow, -4)
    assert (rook.hx(marlow), rook["experience"], marlow.hx(rook)) == (-1, 1, 0)


def test_healing_raises_the_healers_hx_only_for_segments_healed(rook, marlow):
    rook.set(harm=1)
    for _ in range(2):
        marlow.roll("treat-harm", target=rook.id)
        assert (rook["harm"], marlow.hx(rook), rook.hx(marlow)) == (0, 1, 0)


def test_the_dolphins_special_marks_experience_for_both(gabi, rook):
    gabi.roll("smm-special", target=rook.id)
    assert (gabi["experience"], rook["experience"]) == (1, 1)


def test_a_battlebabe_cancels_the_special_but_not_the_hunger(game, gabi):
    babe = game.player("Snow", "battlebabe")
    gabi.roll("smm-special", target=babe.id)
    game.start_session()
    assert (gabi["experience"], babe["experience"], gabi["food"]) == (0, 0, 1)
