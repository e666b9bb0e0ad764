"""Damage, both ways."""

import re

import pytest

from rules.engine.core import secrecy
from rules.engine.figures import stat_lines
from rules.engine.running import fronts
from rules.engine.state.pieces import Threat
from tests.dungeon.helpers import (
    asked,
    carry,
    fighter,
    gear,
    hero,
    hp_of,
    hurt,
    learn,
    monster,
    one_tap,
)
from tests.rules.helpers import refused

OGRE = "Ogre, club d8+5, close, 10 HP, 1 armor"


@pytest.fixture
def ogre(game):
    return monster(game, OGRE)


def test_a_hit_leaves_damage_one_tap_away(game, brann, ogre):
    brann.roll("hack-and-slash", "6 4", target=ogre.id)
    assert (asked(brann, "damage").title, hp_of(game, ogre)) == ("Damage to Ogre", 10)
    one_tap(brann, "damage", 7, offers="plain")
    assert hp_of(game, ogre) == 4
    assert brann.last_roll.chosen == ["7 damage to Ogre (7 on d10)."]
    assert game.mc.prompts() == []


def test_on_7_to_9_the_foe_strikes_back_even_as_it_falls(game, brann):
    goblin = monster(game, "Goblin, spear d6, 3 HP, 1 armor")
    brann.roll("hack-and-slash", "3 3", target=goblin.id)
    one_tap(brann, "damage", 4)
    assert game.table.get(Threat, goblin.id).dead
    assert asked(game.mc, "hurt").button == "Roll d6"
    one_tap(game.mc, "hurt", 5)
    assert brann["hp"] == 25 - 4


def test_only_a_10_offers_more_damage_for_an_opening(game, brann, ogre):
    brann.roll("hack-and-slash", "4 4", target=ogre.id)
    more = asked(brann, "damage").fields[0].options[1]
    assert more.name == "+d6: leave yourself open"
    one_tap(brann, "damage", 2, 3, offers=more.key)
    assert hp_of(game, ogre) == 10 - (2 + 3 - 1)
    one_tap(game.mc, "hurt", 1)
    assert brann["hp"] == 25 - (1 + 5 - 1)
    brann.roll("hack-and-slash", "3 4", target=ogre.id)
    assert "offers" not in [field.name for field in asked(brann, "damage").fields]


def test_help_that_comes_after_the_damage_spares_the_blow_and_keeps_the_dice(game, brann, ogre):
    hedda = fighter(game, "Hedda")
    roll = brann.roll("hack-and-slash", "3 4", target=ogre.id)
    one_tap(brann, "damage", 6)
    hedda.roll("aid", "5 5", on=roll.id)
    assert (brann.last_roll.tier, hp_of(game, ogre)) == ("10+", 5)
    assert not [each for each in game.mc.prompts() + brann.prompts() if not each.lasting]


def test_aid_counts_once_and_adds_the_bonds(game, brann):
    hedda = fighter(game, "Hedda")
    hedda.answer("fighter-bond", target=brann.id, picks="oath")
    hedda.roll("fighter-bond")
    hedda.answer("fighter-bond", target=brann.id, picks="own", words="He snores.")
    roll = brann.roll("parley", "4 4")
    assert hedda.roll("aid", "3 2", on=roll.id).total == 7
    fighter(game, "Odo").roll("aid", "6 6", on=roll.id)
    assert brann.last_roll.total == 9


def test_weapon_moves_and_forward_all_add_up(game, ogre):
    brann = fighter(game, enhancements=["sharp", "serrated"])
    learn(brann, "merciless")
    brann.set(damage_forward=2)
    brann.roll("hack-and-slash", "3 3", target=ogre.id)
    assert asked(brann, "damage").button.count("+") == 3
    one_tap(brann, "damage", 3, 2)
    # Its 1 armor is pierced.
    assert (hp_of(game, ogre), brann["damage-forward"]) == (10 - (3 + 1 + 2 + 2), 0)


def test_a_volley_uses_the_bow_and_not_the_sword(game, ogre):
    brann = fighter(game, enhancements=["spiked", "serrated"])
    carry(brann, "Ragged bow")
    carry(brann, "Bundle of arrows")
    brann.roll("volley", "3 3", target=ogre.id)
    brann.answer("volley-cost", picks="ammo")
    one_tap(brann, "damage", 4)
    assert (hp_of(game, ogre), gear(brann)["Bundle of arrows"]) == (7, "2 ammo, 1 weight")


def test_damage_is_never_below_0(game, brann, ogre):
    brann.roll("volley", "3 3", target=ogre.id)
    brann.answer("volley-cost", picks="weak")
    one_tap(brann, "damage", 1, 6)
    assert game.said.startswith("Brann deals 0 damage to Ogre")
    assert hp_of(game, ogre) == 10


def test_one_roll_meets_each_targets_armor(game, brann, ogre):
    knight = monster(game, "Knight, d10, 12 HP, 3 armor")
    brann.roll("deal-damage")
    one_tap(brann, "damage", 5, targets=[ogre.id, knight.id])
    assert [hp_of(game, each) for each in (ogre, knight)] == [6, 10]


def test_a_precise_weapon_rolls_dex_while_it_is_in_use(game):
    brann = fighter(game, strength=9, dexterity=16)
    rapier = carry(brann, "Rapier")
    assert brann.roll("hack-and-slash", "1 1").total == 4
    brann.do("put-away", thing=rapier.id, away=1)
    assert brann.roll("hack-and-slash", "1 1").total == 2


@pytest.mark.parametrize(
    ("more", "lost"), [({}, 5), ({"cover": "major"}, 3), ({"ignores": "yes"}, 6)]
)
def test_a_hazard_meets_armor_and_cover(game, brann, more, lost):
    hurt(game, brann, "", 6, hazard="bones", **more)
    assert brann["hp"] == 25 - lost


@pytest.mark.parametrize(
    ("dice", "deal", "state"),
    [
        ("5 5", "", "stable"),
        ("4 3", "accept", "stable"),
        ("4 3", "refuse", "dead"),
        ("3 3", "", "doomed"),
    ],
)
def test_last_breath(game, brann, dice, deal, state):
    brann.set(forward=2)
    hurt(game, brann, "40")
    brann.answer("last-breath", dice=dice)
    if deal:
        brann.answer("deaths-deal", picks=deal)
    assert [flag for flag in ("stable", "dead", "doomed") if brann[flag]] == [state]
    assert (brann["hp"], brann["xp"]) == (0, int(state == "doomed"))
    assert game.table.is_out(brann.sheet) == (state == "dead")


def test_the_stable_roll_again_if_hurt_and_wake_if_healed(game, brann):
    hurt(game, brann, "40")
    brann.answer("last-breath", dice="5 5")
    with refused("needs-unmet"):
        brann.roll("hack-and-slash")
    for _ in range(2):
        hurt(game, brann, "3")
    assert brann.waiting == ["Roll: Last Breath"]
    brann.do("hurt-or-heal", {"dice": "4", "way": "healed"}, character=brann.id)
    assert (brann["hp"], brann["stable"], brann.waiting) == (4, False, [])


def test_armor_mastery_takes_back_even_a_killing_blow_and_only_once(game, brann):
    learn(brann, "armor-mastery")
    shield = carry(brann, "Shield")
    hurt(game, brann, "40")
    brann.roll("armor-mastery", piece=shield.id)
    assert (brann["hp"], brann["armor"], brann.waiting) == (25, 1, [])
    assert "Shield" not in gear(brann)
    mail = next(item for item in brann.items("gear") if item.name == "Chainmail")
    with refused("no-blow"):
        brann.roll("armor-mastery", piece=mail.id)


@pytest.mark.parametrize(("round_up", "lost"), [(0, 3), (1, 4)])
def test_defend_halves_an_allys_damage_before_armor(game, brann, round_up, lost):
    hedda = fighter(game, "Hedda")
    game.mc.do("setting", key="round-up", on=round_up)
    brann.roll("defend", "4 3")
    hurt(game, hedda, "9")
    brann.do(
        "spend-hold", {"picks": "halve", "target": hedda.id}, character=brann.id, hold="defend"
    )
    assert (hedda["hp"], brann["hp"]) == (25 - lost, 25)


def test_damage_of_the_last_game_session_cannot_be_softened(game, brann):
    game.start_session()
    hurt(game, brann, "9")
    game.end_session()
    game.start_session()
    brann.roll("defend", "4 3")
    with refused("no-blow"):
        brann.do("spend-hold", {"picks": "halve"}, character=brann.id, hold="defend")


def test_the_dead_are_not_offered_for_a_new_scene(game, brann):
    rat = monster(game, "Rat, d4, 1 HP")
    game.mc.do("set-dead", threat=rat.id, dead=1)
    for anew, offered in ((0, ["Brann", "Rat"]), (1, ["Brann"])):
        present = game.mc.question("set-scene", anew=anew).fields[-1]
        assert [option.name for option in present.options] == offered


def test_damage_that_has_been_healed_cannot_be_softened(game, brann):
    brann.roll("defend", "4 3")
    hurt(game, brann, "9")
    brann.set(hp=20)
    with refused("no-blow"):
        brann.do("spend-hold", {"picks": "halve"}, character=brann.id, hold="defend")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Horde, Small Spear (d6 damage) 3 HP 1 Armor Close, Reach", "d6 damage, 3 HP, 1 armor"),
        (
            "Bite (b[2d12]+5 damage, 4 piercing) 16 HP 5 Armor",
            "b[2d12]+5 damage, 4 piercing, 16 HP, 5 armor",
        ),
        ("w[2d6] − 1, HP: 4, armor: 2", "w[2d6]−1 damage, 4 HP, 2 armor"),
        ("d6 +1 piercing, 4 hp", "d6 damage, 1 piercing, 4 HP"),
        ("touch d8 ignores armor 12 HP", "d8 damage, ignores armor, 12 HP"),
        (
            "solitary, huge, ancient, skilled, mail, cautious",
            "b[2d12]+3 damage, 20 HP, 3 armor, reach",
        ),
        ("horde, tiny, feeble", "d4−2 damage, 3 HP, hand"),
        ("group, large, 20 HP", "d8+1 damage, 20 HP, close, reach"),
        ("a large innkeeper, strong, devious", ""),
    ],
)
def test_stat_lines_as_people_type_them(game, typed, read):
    assert str(stat_lines.read(game.table.rules, typed)) == read


def test_one_line_adds_several_and_goes_on_counting(game):
    monster(game, "Goblin x2, horde")
    monster(game, "Goblin x2, horde")
    everyone = game.table.all(Threat)
    assert [each.name for each in everyone] == [f"Goblin {n}" for n in (1, 2, 3, 4)]
    assert all(each.present and hp_of(game, each) == 3 for each in everyone)
    with refused("bad-number"):
        monster(game, "Goblin x40, horde")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("4 goblins", ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"]),
        ("2 Dire Wolves", ["Dire Wolf 1", "Dire Wolf 2"]),
        ("2 harpies", ["Harpy 1", "Harpy 2"]),
        ("2 zombies", ["Zombie 1", "Zombie 2"]),
        ("2 witches of the fen", ["Witch of the fen 1", "Witch of the fen 2"]),
        ("2 undead", ["Undead 1", "Undead 2"]),
        ("1 cyclops", ["Cyclops"]),
        ("3 Fingered Jack", ["3 Fingered Jack"]),
    ],
)
def test_a_number_before_a_kind_adds_that_many(game, typed, names):
    monster(game, f"{typed}, d6, 3 HP")
    assert [each.name for each in game.table.all(Threat)] == names


def test_someone_known_is_given_a_stat_line_and_no_twin(game):
    monster(game, "Maud, the reeve")
    maud = monster(game, "Maud, cudgel d6, 6 HP")
    assert (len(game.table.all(Threat)), maud.about, hp_of(game, maud)) == (1, "The reeve", 6)


def test_a_rewritten_stat_line_keeps_the_wounds(game, ogre):
    game.mc.do("mark", holder=ogre.id, track="hp", step=-4)
    game.mc.do("edit-threat", {"stats": "d8, 16 HP"}, threat=ogre.id)
    assert hp_of(game, ogre) == 12
    game.mc.do("edit-threat", {"stats": "d8, 2 HP"}, threat=ogre.id)
    assert hp_of(game, ogre) == 1


def test_death_and_hit_points_agree_by_any_route(game, ogre):
    def state():
        return hp_of(game, ogre), game.table.get(Threat, ogre.id).dead

    game.mc.do("mark", holder=ogre.id, track="hp", to=0)
    assert state() == (0, True)
    game.mc.do("mark", holder=ogre.id, track="hp", step=1)
    assert state() == (1, False)
    game.mc.do("set-dead", threat=ogre.id, dead=1)
    assert state() == (0, True)
    game.mc.do("set-dead", threat=ogre.id, dead=0)
    assert state() == (1, False)


def test_players_learn_neither_hit_points_nor_armor_nor_the_hidden(game, brann):
    troll = monster(game, "Troll, under the bridge // zqclaws d10, 737 HP, 4 armor")
    lurker = monster(game, "//Zqlurker, d6, 5 HP")
    brann.roll("deal-damage")
    assert "Zqlurker" not in repr(asked(brann, "damage"))
    with refused("not-on-offer"):
        one_tap(brann, "damage", targets=lurker.id)
    one_tap(brann, "damage", 9, targets=troll.id)
    hurt(game, brann, "", 2, attackers=lurker.id)
    seen = secrecy.visible(game.table, brann.seat.sees, is_mc=False).pieces()
    told = [
        each
        for played in game.history
        for each in (*played.lines, *played.changes)
        if brann.seat.sees(each["audience"]) and each.get("key") != ""
    ]
    assert not re.findall(r"zq|\b73[72]\b|4 armor", repr([seen, told]).lower())


@pytest.mark.parametrize(
    ("line", "name", "read"),
    [
        ("Goblin d6 3 HP 1 armor", "Goblin", "d6 damage, 3 HP, 1 armor"),
        ("Goblin 3hp, spear d6", "Goblin", "d6 damage, 3 HP"),
        ("Goblin D6 3 HP // a spy", "Goblin", "d6 damage, 3 HP"),
        ("Goblin x2 d6 3 HP", "Goblin 2", "d6 damage, 3 HP"),
        ("Goblin (x2) d6, 3 HP", "Goblin 2", "d6 damage, 3 HP"),
        ("Goblin (d6, 3 HP)", "Goblin", "d6 damage, 3 HP"),
        ("Goblin (horde, small), Spear (d6 damage), 3 HP", "Goblin", "d6 damage, 3 HP"),
        ("Goblin (small, sly) spear d6, 3 HP", "Goblin", "d6 damage, 3 HP"),
        ("Grik (the elder), d6, 3 HP", "Grik (the elder)", "d6 damage, 3 HP"),
        ("//Lurker b[2d8]+1 9 HP", "Lurker", "b[2d8]+1 damage, 9 HP"),
        ("Golem, 4 armor", "Golem", "4 armor"),
        ("Agent D4", "Agent D4", ""),
    ],
)
def test_numbers_stay_out_of_the_name_however_the_line_is_typed(game, line, name, read):
    made = monster(game, line)
    assert (made.name, made.about) == (name, "")
    assert str(stat_lines.of(game.table.rules, made)) == read


def test_the_damage_button_says_what_is_picked(game, brann, ogre):
    brann.roll("hack-and-slash", "6 6", target=ogre.id)
    opening = asked(brann, "damage").fields[0].options[1].key
    question = brann.question("answer", {"offers": opening}, prompt=brann.prompt("damage").id)
    assert (asked(brann, "damage").button, question.button) == ("Roll d10", "Roll d10 + d6")
    assert question.live


def test_ending_the_session_keeps_a_last_breath_that_is_not_yet_rolled(game, brann):
    game.mc.do("start-session", seen=0)
    hurt(game, brann, "40")
    question = game.mc.question("end-session", seen=1)
    game.mc.do("end-session", {each.name: each.value for each in question.fields}, seen=1)
    assert brann.prompt("roll").scene["move"] == "last-breath"


def test_the_unconscious_roll_nothing_but_can_sleep_it_off(game):
    nix = hero(game, "Nix", "thief")
    hurt(game, nix, "40")
    one_tap(nix, "roll", 6, 6)
    for move in ("backstab", "take-watch", "stat:strength"):
        with refused("needs-unmet", "unconscious"):
            nix.roll(move, "4 4")
    nix.roll("make-camp")
    nix.answer("camp", picks="fed")
    assert (nix["hp"], nix["stable"]) == (10, False)


def test_the_doomed_get_no_second_last_breath(game, brann):
    hurt(game, brann, "40")
    one_tap(brann, "roll", 1, 1)
    hurt(game, brann, "5")
    assert brann["doomed"]
    assert "roll" not in [prompt.asks for prompt in brann.prompts()]


def test_the_log_tells_only_the_dice_that_count_and_those_once(game, brann, ogre):
    bard = hero(game, "Linnet", "bard")
    learn(bard, "metal-hurlant")
    bard.roll("metal-hurlant", "6 6", target=ogre.id)
    assert "rolls" not in game.said
    one_tap(bard, "damage", 7)
    assert "7 on d10" in game.said
    bard.roll("arcane-art", "6 6", target=brann.id)
    bard.answer("arcane-art", picks="heal")
    assert game.said.count(" on d8") == 1
    assert "rolls" not in game.said


def test_a_stat_line_in_a_dangers_cast_is_a_monsters_too(game):
    danger = game.threat("The horde", "danger")
    game.mc.do("add-to-cast", {"line": "Goblin x2 d6 3 HP"}, threat=danger.id)
    made = [
        (t.name, t.about, t.visibility, hp_of(game, t)) for t in fronts.cast(game.table, danger)
    ]
    assert made == [("Goblin 1", "", "hidden", 3), ("Goblin 2", "", "hidden", 3)]


def test_the_last_portent_reminds_only_the_gm_of_the_doom(game):
    answers = {"doom": "Tyranny", "has_countdown": "yes", "visibility": "shown"}
    cult = game.threat("The cult", "danger", **answers)
    game.mc.do("mark", holder=cult.id, track="countdown", to=3)
    assert "doom" not in game.said
    game.mc.do("mark", holder=cult.id, track="countdown", to=4)
    last = game.history[-1].lines[-1]
    assert last["text"] == "The countdown is full. Impending doom: Tyranny"
    assert last["audience"] == "mc"
