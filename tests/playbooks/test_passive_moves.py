"""Moves that work by themselves: other stats, higher stats, armor and harm."""

import pytest

from tests.playbooks.helpers import MISS, adds, arms, deal, improve, learn, roll_total, what_if
from tests.rules.helpers import refused

# Every stat differs, so a sum shows which one was rolled.
STATS = {"cool": 1, "hard": 2, "hot": -1, "sharp": 3, "weird": -2}


@pytest.fixture
def ash(game):
    return game.blank("Ash", **STATS)


def test_moves_that_swap_a_stat_roll_the_other_stat(ash):
    for move, basic, stat in [
        ("sixth-sense", "open-your-brain", "sharp"),
        ("ice-cold", "go-aggro", "cool"),
        ("unnatural-lust-transfixion", "seduce-or-manipulate", "weird"),
        ("casual-brain-receptivity", "read-a-person", "weird"),
        ("good-in-the-clinch", "act-under-fire", "sharp"),
        ("weather-eye", "open-your-brain", "sharp"),
        ("battle-hardened", "act-under-fire", "hard"),
        ("charismatic", "seduce-or-manipulate", "weird"),
        ("easy-to-trust", "seduce-or-manipulate", "cool"),
        ("spooky-intense", "act-under-fire", "weird"),
    ]:
        with what_if(ash):
            learn(ash, move)
            assert adds(ash, basic) == STATS[stat], move


def test_each_rolled_move_rolls_its_own_stat(ash):
    for stat, moves in {
        "cool": "eye-on-the-door reputation",
        "hard": "pack-alpha fucking-thieves fuck-this-shit leadership wealth",
        "hot": "dangerous-and-sexy artful-and-gracious hypnotic",
        "weird": "healing-touch visions-of-death deep-brain-scan direct-brain-whisper-projection "
        "in-brain-puppet-strings frenzy things-speak bonefeel lost",
    }.items():
        for move in moves.split():
            with what_if(ash):
                learn(ash, move)
                assert adds(ash, move, target="none") == STATS[stat], move


@pytest.mark.parametrize(
    ("move", "basic"), [("ice-cold", "go-aggro"), ("easy-to-trust", "seduce-or-manipulate")]
)
def test_some_swaps_roll_hx_against_a_character(ash, rook, move, basic):
    learn(ash, move)
    ash.set_hx(rook, -3)
    assert adds(ash, basic, target=rook.id) == -3


@pytest.mark.parametrize(
    ("move", "switch"),
    [("charismatic", "seducing"), ("unnatural-lust-transfixion", "manipulating")],
)
def test_a_swap_for_half_of_seduce_or_manipulate_can_be_switched_off(ash, move, switch):
    learn(ash, move)
    ash.set(**{switch: True})
    assert adds(ash, "seduce-or-manipulate") == STATS["hot"]


@pytest.mark.parametrize(
    ("move", "helping", "interfering"),
    [("professional-compassion", 3, 0), ("seeing-souls", -2, -2), ("opportunistic", 0, 1)],
)
def test_some_moves_help_or_interfere_with_a_stat(ash, rook, move, helping, interfering):
    learn(ash, move)
    roll = rook.roll("act-under-fire", "7")
    assert adds(ash, "help", on=roll.id) == helping
    assert adds(ash, "interfere", on=roll.id) == interfering


def test_professional_compassion_keeps_a_better_hx(rook, marlow):
    learn(marlow, "professional-compassion")
    marlow.set_hx(rook, 2)
    assert adds(marlow, "help", on=rook.roll("act-under-fire", "7").id) == 2


def test_battlefield_instincts_work_only_in_battle(game, ash):
    learn(ash, "battlefield-instincts")
    assert adds(ash, "open-your-brain") == STATS["weird"]
    game.mc.do("start-battle", {"party": ash.id})
    assert adds(ash, "open-your-brain") == STATS["hard"]
    game.mc.do("end-battle")
    assert adds(ash, "open-your-brain") == STATS["weird"]


def test_moves_that_raise_a_stat_stop_at_plus_three(rook):
    for move, stat in [
        ("preternatural-at-will-brain-attunement", "weird"),
        ("insano-like-drano", "hard"),
        ("fucking-wacknut", "weird"),
        ("deep-insights", "weird"),
        ("breathtaking", "hot"),
    ]:
        with what_if(rook):
            learn(rook, move)
            assert rook[stat] == 1
            rook.do("edit-character", {f"stat:{stat}": 3}, character=rook.id)
            assert rook[stat] == 3


def test_an_improvement_raises_a_stat_that_has_both_a_bonus_and_a_debility(game):
    ash = game.player("Ash", "chopper")
    learn(ash, "insano-like-drano")
    ash.set(crippled=True)
    assert ash["hard"] == 2
    improve(ash, "+1 hard (max +3)")
    assert ash["hard"] == 3


def test_touched_by_death_raises_weird_for_each_patient_up_to_plus_three(game):
    ash = game.blank("Ash", weird=1)
    learn(ash, "touched-by-death")
    for weird in (2, 3, 3):
        ash.roll("touched-by-death")
        assert ash["weird"] == weird


def test_perfect_instincts_make_acting_on_a_read_worth_two(rook):
    rook.roll("read-a-sitch", 9)
    assert adds(rook, "act-under-fire", toggles="acting on a read") == 1
    learn(rook, "perfect-instincts")
    assert adds(rook, "act-under-fire", toggles="acting on a read") == 2


@pytest.mark.parametrize(
    ("move", "switch"), [("battlefield-grace", "tending"), ("daredevil", "reckless")]
)
def test_conditional_armor_adds_one_to_what_is_worn(game, rook, move, switch):
    learn(rook, move)
    rook.set(armor=1)
    assert rook["armor"] == 1
    rook.set(**{switch: True})
    deal(game, rook, 3)
    assert rook["harm"] == 1


def test_impossible_reflexes_give_way_to_worn_armor(rook):
    learn(rook, "impossible-reflexes")
    assert rook["armor"] == 1
    rook.set(near_naked=True)
    assert rook["armor"] == 2
    rook.set(armor=1)
    assert rook["armor"] == 1


def test_divine_protection_does_not_add_to_worn_armor_but_bonuses_add_to_it(rook):
    learn(rook, "divine-protection", "battlefield-grace")
    for worn, armor in [(2, 2), (1, 1), (0, 1)]:
        rook.set(armor=worn)
        assert rook["armor"] == armor
    rook.set(tending=True)
    assert rook["armor"] == 2


def test_merciless_and_bloodcrazed_each_add_one_harm(game, rook):
    ash = game.player("Ash", "angel", weapon="9mm")
    learn(ash, "merciless")
    assert arms(ash) == {"9mm": 3}
    learn(ash, "bloodcrazed")
    deal(game, rook, by=ash, using="9mm")
    assert rook["harm"] == 4


def test_in_battle_a_gunlugger_can_be_a_small_gang(game, rook, marlow):
    learn(rook, "not-to-be-fucked-with")
    with refused("needs-unmet", saying="only works in battle"):
        deal(game, marlow, by=rook, using="A gang of one")
    game.mc.do("start-battle", {"party": rook.id})
    deal(game, marlow, by=rook, using="A gang of one")
    deal(game, rook, 3)
    assert (marlow["harm"], rook["harm"]) == (4, 2)


def test_visions_of_death_are_rolled_on_entering_battle_and_a_miss_lasts_to_its_end(game, rook):
    learn(rook, "visions-of-death")
    game.mc.do("start-battle", {"party": rook.id})
    assert rook.waiting == ["Roll: Visions of death"]
    roll_total(rook, "visions-of-death", MISS)
    assert adds(rook, "act-under-fire") == -1
    game.mc.do("end-battle")
    assert adds(rook, "act-under-fire") == 0
