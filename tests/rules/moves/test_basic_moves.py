from rules.engine.moves.totals import working
from tests.rules.helpers import asked, offered, refused

STATS = {
    "act-under-fire": "cool",
    "go-aggro": "hard",
    "seize-by-force": "hard",
    "seduce-or-manipulate": "hot",
    "read-a-sitch": "sharp",
    "read-a-person": "sharp",
    "open-your-brain": "weird",
}


def advance(person, *moves):
    person.do("edit-moves", {"advanced": moves}, character=person.id)


def test_each_basic_move_adds_its_own_stat(game):
    stats = {"cool": 1, "hard": 2, "hot": 3, "sharp": -1, "weird": -2}
    ash = game.blank("Ash", **stats)
    for move, stat in STATS.items():
        assert ash.roll(move, "4 3").total == 7 + stats[stat]


def test_six_misses_seven_to_nine_is_weak_and_ten_is_strong(rook):
    grades = [rook.roll("act-under-fire", total).grade for total in (6, 7, 9, 10, 12)]
    assert grades == ["miss", "weak", "weak", "strong", "strong"]


def test_a_miss_on_a_basic_move_gives_nothing(rook, mc):
    for move in STATS:
        rook.roll(move, 6)
    assert (rook.waiting, mc.waiting, rook.sheet.holds) == ([], [], {})


def test_twelve_is_a_tier_only_for_a_move_that_has_been_advanced(rook):
    assert {rook.roll(move, 12).tier for move in STATS} == {"10+"}
    advance(rook, *STATS)
    assert {rook.roll(move, 12).tier for move in STATS} == {"12+"}
    assert rook.roll("act-under-fire", 11).tier == "10–11"


def test_physical_dice_are_read_as_people_type_them(rook):
    for typed in ("4 3", "4+3", " 4, 3 ", "4 and 3", "7"):
        assert rook.roll("act-under-fire", typed).total == 7
    with refused("bad-dice", saying="not a throw of 2 dice"):
        rook.roll("act-under-fire", "7 1")


def test_sitch_throws_two_dice_when_none_are_typed(rook):
    roll = rook.roll("act-under-fire")
    assert len(roll.dice) == 2
    assert set(roll.dice) <= {1, 2, 3, 4, 5, 6}
    assert (roll.total, roll.physical) == (sum(roll.dice), False)


def test_going_aggro_leaves_the_choice_to_a_player_who_is_its_target(rook, marlow):
    rook.roll("go-aggro", 10, target=marlow.id)
    assert offered(marlow) == (["give-in", "take-it"], 1)
    rook.roll("go-aggro", 8, target=marlow.id)
    assert len(offered(marlow)[0]) == 2 + 5
    advance(rook, "go-aggro")
    rook.roll("go-aggro", 12, target=marlow.id)
    assert (len(marlow.waiting), rook.waiting) == (2, [])


def test_seizing_by_force_picks_three_or_two_of_four(rook):
    rook.roll("seize-by-force", 10)
    assert offered(rook) == (["possession", "less-harm", "more-harm", "awe"], 3)
    rook.roll("seize-by-force", 7)
    with refused("wrong-count"):
        rook.answer(picks=["possession", "less-harm", "awe"])
    rook.answer(picks=["less-harm", "more-harm"])
    assert (rook["harm-shrugged"], rook["harm-forward"]) == (1, 1)


def test_advanced_seizing_gives_all_four_and_doubles_one(rook):
    advance(rook, "seize-by-force")
    rook.roll("seize-by-force", 12)
    rook.answer(picks="more-harm")
    assert (rook["harm-shrugged"], rook["harm-forward"]) == (1, 2)


def test_a_strong_manipulation_of_a_character_has_both_carrot_and_stick(rook, marlow):
    rook.roll("seduce-or-manipulate", 10, target=marlow.id)
    marlow.answer(picks="agree")
    assert (marlow["experience"], rook["experience"]) == (1, 0)
    rook.roll("seduce-or-manipulate", 10, target=marlow.id)
    marlow.answer(picks="refuse")
    assert (marlow.waiting, rook.waiting) == (["Roll: Do something under fire"], [])


def test_a_weak_manipulation_of_a_character_has_only_one_of_them(rook, marlow):
    for lever, reply in [("carrot", "refuse"), ("stick", "agree")]:
        rook.roll("seduce-or-manipulate", 8, target=marlow.id)
        rook.answer(picks=lever)
        marlow.answer(picks=reply)
    assert (marlow["experience"], marlow.waiting) == (0, [])
    for lever, reply in [("carrot", "agree"), ("stick", "refuse")]:
        rook.roll("seduce-or-manipulate", 8, target=marlow.id)
        rook.answer(picks=lever)
        marlow.answer(picks=reply)
    assert (marlow["experience"], marlow.waiting) == (1, ["Roll: Do something under fire"])


def test_advanced_manipulation_makes_an_ally_of_an_npc_only(rook, marlow, mc):
    advance(rook, "seduce-or-manipulate")
    assert rook.roll("seduce-or-manipulate", 12, target=marlow.id).tier == "10+"
    assert mc.waiting == []
    rook.roll("seduce-or-manipulate", 12)
    assert len(offered(mc)[0]) == 6


def test_reading_a_sitch_asks_three_questions_or_one_of_six(rook):
    for total, count in [(10, 3), (7, 1)]:
        rook.roll("read-a-sitch", total)
        questions, wanted = offered(rook)
        assert (len(questions), wanted) == (6, count)


def test_acting_on_a_read_is_a_toggle_that_starts_off(rook):
    rook.roll("read-a-sitch", 9)
    assert rook.roll("act-under-fire", 6).total == 6
    assert rook.roll("act-under-fire", 6, toggles="acting on a read").total == 7


def test_reading_a_person_gives_hold_that_buys_one_question_each(game, rook):
    rook.roll("read-a-person", 7)
    spend = {"character": rook.id, "hold": "person-questions"}
    assert len(rook.question("spend-hold", **spend).fields[0].options) == 5
    rook.do("spend-hold", {"picks": "honesty"}, **spend)
    assert "Are they being honest?" in game.said
    with refused("no-hold"):
        rook.do("spend-hold", {"picks": "honesty"}, **spend)
    rook.roll("read-a-person", 10)
    assert rook.sheet.holds == {"person-questions": 3}


def test_an_advanced_read_of_a_person_takes_any_question(game, rook):
    advance(rook, "read-a-person")
    rook.roll("read-a-person", 12)
    rook.do("spend-hold", {"question": "Who paid you?"}, character=rook.id, hold="any-questions")
    assert "Who paid you?" in game.said
    assert rook.sheet.holds == {"any-questions": 2}


def test_forward_counts_once_and_ongoing_counts_until_lifted(rook):
    rook.set(forward=1, ongoing=-2)
    assert working(rook.roll("act-under-fire", "4 4")) == "4 + 4 + 0 cool + 1 forward − 2 ongoing"
    assert (rook.roll("act-under-fire", 8).total, rook["forward"]) == (6, 0)


def test_a_harm_roll_neither_uses_nor_spends_forward(rook):
    rook.set(forward=1)
    assert (rook.roll("suffer-harm", 5, taken=2).total, rook["forward"]) == (7, 1)


def test_only_a_highlighted_stat_marks_experience(gabi):
    gabi.roll("act-under-fire", 10)
    assert gabi["experience"] == 0
    gabi.roll("read-a-sitch", 2)
    gabi.roll("open-your-brain", 12)
    assert gabi["experience"] == 2


def test_the_mc_asks_several_players_for_a_roll(mc, gabi, rook):
    mc.do("ask-roll", {"who": [gabi.id, rook.id], "move": "stat:cool", "note": "The bridge sways"})
    assert (rook.waiting, asked(rook).text) == (["Roll: Cool"], "The bridge sways")
    gabi.answer(dice="4 4")
    assert (gabi.last_roll.total, gabi.waiting) == (10, [])


def test_barter_with_strings_is_a_strong_manipulation_for_one_barter(rook):
    with refused("needs-unmet", saying="no barter"):
        rook.roll("give-barter")
    rook.set(barter=2)
    assert (rook.roll("give-barter").tier, rook["barter"]) == ("10+", 1)


def test_spreading_word_rolls_the_barter_paid(rook):
    rook.set(barter=2)
    with refused("option-refused", saying="only 2 barter"):
        rook.roll("spread-word", 7, paid=3)
    assert (rook.roll("spread-word", 7, paid=2).total, rook["barter"]) == (9, 0)


def test_the_mc_picks_one_of_four_catches_at_a_market(rook, mc):
    rook.roll("shop-the-market", 8)
    assert offered(mc) == (["dearer", "middleman", "sold", "substitute"], 1)
