"""One test for each worked example of the rules."""

import pytest

from rules.engine.figures import stat_lines
from rules.engine.running import mc_moves
from rules.engine.state.pieces import Threat, Tie
from tests.dungeon.helpers import (
    carry,
    fighter,
    gear,
    hp_of,
    hurt,
    level_up,
    monster,
)
from tests.rules.helpers import refused


def test_the_array_gives_these_modifiers(brann):
    by_score = ("str", "con", "dex", "wis", "cha", "int")
    assert [brann[key] for key in by_score] == [2, 1, 1, 0, 0, -1]


@pytest.mark.parametrize(
    ("carried", "dropped", "total", "grade"),
    [
        (11, False, 10, "strong"),
        (13, False, 9, "weak"),
        (14, True, 9, "weak"),
        (14, False, 6, "miss"),
    ],
)
def test_encumbrance_at_a_load_of_11(game, carried, dropped, total, grade):
    brann = fighter(game, strength=8)
    carry(brann, "Loot", f"{carried - brann['carried']} weight")
    assert (brann["load"], brann["carried"]) == (11, carried)
    roll = brann.roll("parley", "5 5", **({"toggles": []} if dropped else {}))
    assert (roll.total, roll.grade) == (total, grade)


def test_a_miss_gives_xp_and_the_gm_a_move(game):
    brann = fighter(game, strength=13)
    roll = brann.roll("hack-and-slash", "1 4")
    assert (roll.total, roll.grade, brann["xp"]) == (6, "miss", 1)
    assert mc_moves.is_invited_by(game.table, roll)


def test_the_best_armor_and_a_shield_meet_piercing(game):
    brann = fighter(game, defenses="scale", extras=["shield", "coins"])
    carry(brann, "Leather armor")
    assert brann["armor"] == 3
    hurt(game, brann, "7, 2 piercing")
    assert brann["hp"] == 25 - 6


def test_best_of_two_dice_and_then_the_bonus(game):
    brann = fighter(game, defenses="scale")
    dragon = monster(game, "Dragon, bite b[2d12]+5, 16 HP, 5 armor")
    hurt(game, brann, "", 3, 9, attackers=dragon.id)
    assert game.said.startswith("14 damage to Brann")
    assert brann["hp"] == 25 - 12


def test_several_attackers_roll_the_strongest_and_add_one_each(game, brann):
    monster(game, "Goblin x3, spear d6, 3 HP, 1 armor")
    monster(game, "Orkaster, acid orb (d10+1 damage ignores armor), 12 HP, 0 armor")
    hurt(game, brann, "", 5, attackers=[each.id for each in game.table.all(Threat)])
    assert (brann["armor"], brann["hp"]) == (1, 25 - 9)


def test_a_level_costs_the_level_and_seven(brann):
    brann.set(level=3, xp=9)
    with refused("needs-unmet"):
        brann.roll("level-up")
    brann.set(xp=12)
    brann.roll("level-up")
    assert (brann["level"], brann["xp"]) == (4, 2)


@pytest.mark.parametrize(("before", "after"), [(5, 16), (15, 22)])
def test_a_night_in_camp_heals_half_and_takes_a_ration(game, before, after):
    brann = fighter(game, constitution=12)
    brann.set(hp=before)
    brann.roll("make-camp")
    brann.answer("camp", picks="ration")
    assert (brann["max-hp"], brann["hp"]) == (22, after)
    assert gear(brann)["Dungeon rations"] == "ration, 4 uses, 1 weight"


def test_the_end_of_a_session(game, brann):
    hedda, away = fighter(game, "Hedda"), fighter(game, "Odo")
    brann.answer("fighter-bond", target=hedda.id, picks="oath")
    game.start_session(absent=[away])
    game.end_session()
    brann.answer("end-of-session", picks="both")
    brann.answer("resolve-bond")
    game.mc.answer("party-xp", picks=["discovery", "foe"])
    assert [each["xp"] for each in (brann, hedda, away)] == [4, 2, 0]
    brann.answer("new-bond", target=hedda.id, words="Hedda kept her word.")
    assert [tie.text for tie in game.table.of(Tie, brann.id)] == ["Hedda kept her word."]


def test_steel_hide_replaces_iron_hide(game, brann):
    without = brann.at(game.copy())
    level_up(brann, "iron-hide")
    for each in (brann, without):
        each.set(level=5)
    level_up(brann, "steel-hide")
    assert (brann["level"], brann["armor"]) == (6, 3)
    assert "iron-hide" not in brann.sheet.moves
    with refused("option-refused", "Iron Hide"):
        level_up(without, "steel-hide")


def test_a_monster_is_built_from_words(game):
    ankheg = monster(game, "Ankheg, group, large, plated")
    line = stat_lines.of(game.table.rules, ankheg)
    assert str(line) == "d8+1 damage, 10 HP, 3 armor, close, reach"
    assert hp_of(game, ankheg) == 10
