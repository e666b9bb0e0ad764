"""What the playbooks' rolled moves give: hold, choices, healing and forward."""

from tests.playbooks.helpers import (
    MISS,
    STRONG,
    WEAK,
    adds,
    arms,
    asked,
    deal,
    hold_on,
    learn,
    roll_total,
    spend,
    what_if,
)


def test_moves_give_the_hold_that_their_tiers_name(rook):
    for move, holds in {
        "dangerous-and-sexy": (2, 1, 0),
        "deep-brain-scan": (3, 1, 0),
        "in-brain-puppet-strings": (3, 1, 0),
        "leadership": (3, 1, 0),
        "frenzy": (3, 1, 0),
        "bonefeel": (1, 1, 0),
        "artful-and-gracious": (3, 1, 0),
        "hypnotic": (3, 2, 0),
    }.items():
        learn(rook, move)
        for total, hold in zip((STRONG, WEAK, MISS), holds, strict=True):
            with what_if(rook):
                rook.roll(move, str(total), target="none")
                assert sum(rook.sheet.holds.values()) == hold, (move, total)


def test_things_speak_answers_three_questions_or_one_of_six(rook):
    learn(rook, "things-speak")
    for total, count in [(STRONG, 3), (WEAK, 1)]:
        rook.roll("things-speak", str(total))
        field = asked(rook, "object-questions")
        assert (field.most, len(field.options)) == (count, 6)


def test_healing_touch_heals_a_segment_and_a_weak_hit_is_under_fire(rook, marlow):
    learn(marlow, "healing-touch")
    rook.set(harm=3)
    marlow.roll("healing-touch", "10", target=rook.id)
    assert (rook["harm"], marlow.hx(rook), marlow.waiting) == (2, 1, [])
    marlow.roll("healing-touch", "7", target=rook.id)
    assert (rook["harm"], marlow.waiting) == (1, ["Roll: Do something under fire"])
    marlow.roll("healing-touch", "6", target=rook.id)
    assert rook["harm"] == 1


def test_a_missed_scan_or_puppet_string_deals_one_harm_through_armor(rook, marlow):
    learn(marlow, "deep-brain-scan", "in-brain-puppet-strings")
    rook.set(armor=2)
    marlow.roll("deep-brain-scan", "6", target=rook.id)
    marlow.roll("in-brain-puppet-strings", "6", target=rook.id)
    assert rook["harm"] == 2


def test_puppet_strings_hurt_or_hinder_until_they_are_obeyed(rook, marlow):
    learn(marlow, "in-brain-puppet-strings")
    for _ in range(2):
        marlow.roll("in-brain-puppet-strings", "10", target=rook.id)
    spend(marlow, hold_on(rook, "puppet-strings"), picks="hurt")
    spend(marlow, hold_on(rook, "puppet-strings"), picks="hinder")
    assert (rook["harm"], adds(rook, "act-under-fire")) == (1, -1)
    assert marlow.sheet.holds == {hold_on(rook, "puppet-strings"): 4}
    spend(marlow, hold_on(rook, "puppet-strings"), picks="obeyed")
    assert marlow.sheet.holds == {}


def test_the_whisper_goes_aggro_with_one_harm_that_ignores_armor(game, rook, marlow):
    learn(marlow, "direct-brain-whisper-projection")
    marlow.roll("direct-brain-whisper-projection", "10", target=rook.id)
    assert rook.waiting == ["Marlow goes aggro"]
    rook.set(armor=2)
    deal(game, rook, by=marlow, using="Direct-brain whisper")
    assert rook["harm"] == 1


def test_a_syringe_adds_harm_and_drugs_add_hold_to_brainer_moves(game, rook):
    moves = ["deep-brain-scan", "direct-brain-whisper-projection"]
    ash = game.player("Ash", "brainer", moves=moves, devices=["syringe", "drugs"])
    assert arms(ash) == {"Direct-brain whisper": 2, "Silenced 9mm": 2}
    roll_total(ash, "deep-brain-scan", STRONG, target=rook.id)
    roll_total(ash, "deep-brain-scan", MISS, target=rook.id)
    assert (ash.sheet.holds, rook["harm"]) == ({hold_on(rook, "scan-questions"): 4}, 2)


def test_ear_plugs_stop_brainer_moves_and_the_projector_is_a_weapon(game, rook):
    ash = game.player("Ash", "brainer", devices=["projector", "ear-plugs"])
    learn(rook, "deep-brain-scan")
    rook.roll("deep-brain-scan", "2", target=ash.id)
    assert (ash["harm"], arms(ash)["Pain-wave projector"]) == (0, 1)


def test_a_frenzied_mob_fights_as_a_gang_with_two_harm_and_no_armor(game, rook, marlow):
    learn(marlow, "frenzy")
    marlow.roll("frenzy", "7")
    spend(marlow, "frenzy", picks="fight")
    marlow.answer("kit", size="medium")
    deal(game, rook, by=marlow, using="Mob")
    deal(game, marlow.kit("mob"), 3)
    assert (rook["harm"], game.track(marlow.kit("mob"))) == (2 + 2, 3 - 2)


def test_reputation_gives_forward_only_on_a_strong_hit(rook):
    learn(rook, "reputation")
    rook.roll("reputation", "7")
    assert rook["forward"] == 0
    rook.roll("reputation", "10")
    assert rook["forward"] == 1


def test_the_forward_from_lost_waits_for_a_roll_against_the_one_called(rook):
    learn(rook, "lost")
    rook.roll("lost", "10")
    assert rook.roll("act-under-fire", "7").total == 7
    assert rook.roll("go-aggro", "7", toggles="against the one you called").total == 8
    assert rook["lost-forward"] == 0


def test_bonefeel_is_rolled_when_a_game_session_starts(game, rook):
    learn(rook, "bonefeel")
    game.start_session()
    with what_if(game):
        rook.answer("bonefeel", dice="6")
        assert game.mc.waiting == ["Have Rook turn up in trouble"]
    rook.answer("bonefeel", dice="10")
    spend(rook, "turn-up-ready")
    assert (rook["forward"], rook.sheet.holds) == (1, {})


def test_following_a_savvyheads_advice_gives_a_bonus_and_earns_them_experience(rook, marlow):
    learn(marlow, "oftener-right")
    marlow.roll("oftener-right", target=rook.id)
    rook.answer("take-advice", picks="follow")
    assert (adds(rook, "act-under-fire"), marlow["experience"]) == (1, 1)


def test_hypnotic_hold_inspires_or_distracts_and_a_miss_hands_over_two(rook, marlow):
    learn(marlow, "hypnotic")
    marlow.roll("hypnotic", "7", target=rook.id)
    spend(marlow, hold_on(rook, "hypnotic"), picks="inspire")
    spend(marlow, hold_on(rook, "hypnotic"), picks="distract")
    assert (rook["forward"], rook.waiting) == (1, ["Roll: Do something under fire"])
    marlow.roll("hypnotic", "6", target=rook.id)
    assert (rook.sheet.holds, marlow.sheet.holds) == ({hold_on(marlow, "hypnotic"): 2}, {})
