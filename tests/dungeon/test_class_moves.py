"""The moves of the Bard, Druid, Paladin, Ranger and Thief. STR +2, DEX +1, CON +1, INT −1."""

from itertools import pairwise

import pytest

from rules.engine.figures import stat_lines
from rules.engine.state.pieces import Roll, Threat, Tie
from rules.engine.state.refusal import Refusal
from tests.dungeon.helpers import (
    DW,
    asked,
    carry,
    gear,
    hero,
    hp_of,
    hurt,
    learn,
    level_up,
    monster,
    one_tap,
)
from tests.memory import rules_of
from tests.rules.helpers import refused

WOLF = {
    "base": "wild",
    "strengths": ["fast", "calm", "huge"],
    "trainings": "hunt",
    "weaknesses": ["slow", "lame"],
}


@pytest.fixture
def ogre(game):
    return monster(game, "Ogre, club d8+5, 60 HP, 2 armor")


@pytest.fixture
def bard(game):
    return hero(game, "Linnet", "bard")


@pytest.fixture
def druid(game):
    return hero(game, "Rowan", "druid")


@pytest.fixture
def paladin(game):
    """2 armor from scale, and a halberd."""
    return hero(game, "Aurelia", "paladin")


@pytest.fixture
def ranger(game):
    """Ferocity 3, cunning 1, armor 1, instinct 2."""
    return hero(game, "Ash", "ranger", **WOLF)


@pytest.fixture
def thief(game):
    return hero(game, "Nix", "thief", race="human", poison="bloodweed")


def damage(person, move="deal-damage", dice="", **answers):
    """The dice that the move leaves to be rolled."""
    person.roll(move, dice, **answers)
    return asked(person, "damage").button.removeprefix("Roll ")


def offer(person, words):
    options = next(f.options for f in asked(person, "damage").fields if f.name == "offers")
    return next(each.key for each in options if words in each.name)


def names(person, group):
    return [item.name for item in person.items(group)]


def offered(person, choice):
    return [each.key for each in asked(person, choice).fields[-1].options]


def thrown(game):
    """The dice that the newest entry names, in order: "d8 d8"."""
    words = game.said.replace(")", " ").replace(",", " ").split()
    return " ".join(after for word, after in pairwise(words) if word == "on")


# The Bard


@pytest.mark.parametrize(
    ("moves", "dice"),
    [((), "d8"), (("healing-song",), "d8 d8"), (("healing-song", "healing-chorus"), "d8 2d8")],
)
def test_arcane_art_heals(game, bard, brann, moves, dice):
    learn(bard, *moves)
    brann.set(hp=1)
    bard.roll("arcane-art", "4 3", target=brann.id)
    bard.answer("arcane-art", picks="heal")
    assert thrown(game) == dice
    assert f"Brann heals {brann['hp'] - 1} " in game.said


@pytest.mark.parametrize(
    ("moves", "dice"),
    [((), 1), (("vicious-cacophony",), 2), (("vicious-cacophony", "vicious-blast"), 3)],
)
def test_arcane_art_adds_to_one_roll_of_damage(bard, brann, moves, dice):
    learn(bard, *moves)
    bard.roll("arcane-art", "5 5", target=brann.id)
    bard.answer("arcane-art", picks="damage")
    assert damage(brann) == "d10" + " + d4" * dice
    one_tap(brann, "damage")
    assert damage(brann) == "d10"


def test_arcane_art_makes_the_next_aid_worth_two_however_many_help(game, bard, brann, thief):
    bard.roll("arcane-art", "5 5", target=brann.id)
    bard.answer("arcane-art", picks="aid")
    for total in (5 + 2, 5 + 1):
        roll = brann.roll("parley", "2 3")
        bard.roll("aid", "5 5", on=roll.id)
        thief.roll("aid", "5 5", on=roll.id)
        assert brann.last_roll.total == total


def test_eldritch_tones_gives_two_effects_and_the_chord_doubles_one(game, bard, brann):
    learn(bard, "eldritch-tones")
    bard.roll("arcane-art", "5 5", target=brann.id)
    bard.answer("arcane-art", picks=["damage", "aid"])
    assert (brann["d4-forward"], brann["harmony"]) == (1, 2)
    learn(bard, "eldritch-chord")
    bard.roll("arcane-art", "5 5", target=brann.id)
    bard.answer("eldritch-chord", picks="damage")
    assert offered(bard, "arcane-art") == ["heal", "clear", "aid"]
    bard.answer("arcane-art", picks="heal")
    assert (brann["d4-forward"], "doubled" in game.said) == (1 + 2, False)
    bard.roll("arcane-art", "5 5", target=brann.id)
    bard.answer("eldritch-chord", picks="heal")
    assert "doubled" in game.said


@pytest.mark.parametrize(
    ("moves", "more"), [(["duelists-parry"], 1), (["duelists-parry", "duelists-block"], 2)]
)
def test_a_duelist_has_more_armor_against_one_blow(game, bard, moves, more):
    learn(bard, *moves)
    bard.roll("hack-and-slash", "1 1")
    bard.roll("hack-and-slash", "6 6")
    hurt(game, bard, "5")
    assert (bard["hp"], bard["armor"]) == (21 - (5 - 1 - more), 1)


def test_bamboozle_gives_a_forward_that_waits_for_that_person(bard):
    learn(bard, "bamboozle")
    bard.roll("parley", "3 3")
    assert bard["upper-hand"] == 0
    bard.roll("parley", "4 3")
    assert bard.roll("discern-realities", "3 3").total == 6
    assert bard.roll("discern-realities", "3 3", toggles="forward against them").total == 7
    assert bard["upper-hand"] == 0


def test_helping_a_friend_helps_the_bard(bard, brann):
    learn(bard, "a-little-help")
    bard.roll("aid", "4 3", on=brann.roll("parley", "3 3").id)
    assert bard["forward"] == 1


def test_metal_hurlant_rolls_con_and_may_hit_a_second_target(game, bard, brann, ogre):
    learn(bard, "metal-hurlant")
    assert damage(bard, "metal-hurlant", "3 3", target=ogre.id) == "d10"
    one_tap(bard, "damage", 7, targets=[ogre.id, brann.id])
    assert (hp_of(game, ogre), brann["hp"]) == (60 - 5, 25 - 6)


def test_only_a_devious_bard_asks_for_a_weak_spot(bard):
    bard.roll("charming-and-open")
    assert len(offered(bard, "charming-and-open")) == 5
    learn(bard, "devious")
    assert len(offered(bard, "charming-and-open")) == 6


# The Druid


@pytest.mark.parametrize(("dice", "hold"), [("5 5", 3), ("4 3", 2), ("3 3", 1)])
def test_a_shape_lasts_as_long_as_its_hold(druid, dice, hold):
    druid.roll("shapeshifter", dice, animal="Bear")
    for left in range(hold, 0, -1):
        assert (druid["shape-hold"], names(druid, "shape")) == (left, ["Bear"])
        druid.roll("use-your-shape")
    assert (druid["shifted"], names(druid, "shape")) == (False, [])


def test_a_new_shape_replaces_the_old_and_its_hold(druid):
    druid.roll("shapeshifter", "5 5", animal="Bear")
    druid.roll("shapeshifter", "4 3", animal="Owl")
    assert (druid["shape-hold"], names(druid, "shape")) == (2, ["Owl"])


def test_help_with_a_shape_changes_its_hold_and_keeps_the_extra_die(druid, brann):
    learn(druid, "embracing-no-form")
    roll = druid.roll("shapeshifter", "3 3", animal="Bear")
    extra = druid["shape-hold"] - 1
    brann.roll("aid", "5 5", on=roll.id)
    assert 1 <= extra <= 4
    assert (druid["shifted"], druid["shape-hold"], druid["xp"]) == (True, 2 + extra, 0)


def test_a_dangerous_shape_has_a_larger_die(druid):
    learn(druid, "red-of-tooth-and-claw")
    assert damage(druid) == "d6"
    druid.roll("shapeshifter", "5 5", animal="Bear")
    assert damage(druid) == "d8"
    learn(druid, "blood-and-thunder")
    assert damage(druid) == "d10"


def test_all_that_a_shape_gives_ends_with_it(game, druid):
    learn(druid, "formcrafter", "formshaper", "doppelgangers-dance", "shed")
    druid.roll("shapeshifter", "5 5", animal="Bear")
    druid.answer("shape-strength", picks="str")
    game.mc.answer("shape-weakness", picks="dex")
    druid.answer("formshaper", picks="armor")
    druid.roll("doppelgangers-dance")
    assert [druid[key] for key in ("str", "dex", "load", "armor")] == [3, 0, 8, 2]
    assert druid.roll("parley", "4 4").total == 7
    hurt(game, druid, "12")
    druid.roll("shed")
    assert [druid[key] for key in ("hp", "str", "dex", "armor", "shape-hold")] == [21, 2, 1, 1, 0]
    assert druid.roll("parley", "4 4").total == 8
    with refused("needs-unmet"):
        druid.roll("shed")


def test_barkskin_needs_the_ground(druid):
    learn(druid, "barkskin")
    assert druid["armor"] == 2
    druid.set(off_the_ground=True)
    assert druid["armor"] == 1


def test_damage_earns_balance_and_each_heals_a_d4(game, druid, brann):
    learn(druid, "balance")
    for _ in range(3):
        druid.roll("deal-damage")
        one_tap(druid, "damage", 2)
    brann.set(hp=1)
    druid.roll("balance", target=brann.id, spent=2)
    assert (druid["balance"], 3 <= brann["hp"] <= 9) == (1, True)


def test_a_druid_eats_nothing_and_a_halfling_sings_for_everyone(game, brann):
    druid = hero(game, "Rowan", "druid", race="halfling")
    carry(druid, "Dungeon rations")
    druid.set(hp=1)
    brann.set(hp=1)
    druid.roll("make-camp")
    assert offered(druid, "camp") == ["fed"]
    assert 2 <= druid["hp"] == brann["hp"] <= 7
    druid.roll("perilous-journey", eaten=2)
    assert druid["ration"] == 5


def test_one_who_turns_from_the_druid_in_creation_is_not_asked_for_a_tell(game):
    person = game.join("Ash")
    person.do("create", {"playbook": "druid"}, character=person.id, step=person.sheet.step)
    person.do("create-back", character=person.id, step=person.sheet.step)
    person.create(name="Ash", playbook="bard")
    assert person.waiting == []


def test_a_druid_has_a_tell_and_may_gain_a_second_land(druid):
    druid.answer("druid-tell", words="Antlers")
    learn(druid, "the-druid-sleep")
    druid.answer("kit", land=["forest", "sea"])
    assert names(druid, "tell") == ["Antlers"]
    assert druid.kit("druid-land").picks == {"land": ["forest", "sea"]}


def test_a_hunters_brother_takes_only_from_the_ranger(druid):
    level_up(druid, "hunters-brother")
    moves = offered(druid, "other-move")
    assert {"animal-companion", "camouflage"} <= set(moves)
    assert not {"half-elven", "command", "backstab", "strider"} & set(moves)
    druid.answer("other-move", moves="animal-companion")
    druid.answer("kit", **WOLF)
    assert (druid["ferocity"], "command" in druid.profile.moves) == (3, True)


# The Paladin


def test_a_paladin_with_strength_16_has_a_load_of_14_and_is_not_clumsy(paladin):
    assert (paladin["load"], paladin["armor"]) == (14, 2)
    assert paladin.roll("parley", "4 4").total == 8


@pytest.mark.parametrize(("dice", "passes"), [("5 5", False), ("4 3", True)])
@pytest.mark.parametrize("wounds", [0, 1, 24])
def test_on_a_weak_hit_the_wounds_that_were_healed_pass_over(paladin, brann, dice, passes, wounds):
    learn(paladin, "hospitaller")
    brann.set(hp=25 - wounds)
    paladin.roll("lay-on-hands", dice, target=brann.id)
    paladin.answer("lay-on-hands", picks="heal")
    healed = brann["hp"] - (25 - wounds)
    assert min(2, wounds) <= healed <= min(16, wounds)
    assert paladin["hp"] == 25 - healed * passes


def test_help_spares_the_paladin_the_wounds_and_heals_no_more(paladin, brann):
    brann.set(hp=1)
    roll = paladin.roll("lay-on-hands", "5 4", target=brann.id)
    paladin.answer("lay-on-hands", picks="heal")
    healed_to = brann["hp"]
    brann.roll("aid", "5 5", on=roll.id)
    paladin.answer("lay-on-hands", picks="heal")
    assert (paladin["hp"], brann["hp"]) == (25, healed_to)


def test_a_hospitaller_heals_only_others_better(game, paladin, brann):
    learn(paladin, "hospitaller", "perfect-hospitaller")
    carry(paladin, "Poultices and herbs")
    paladin.roll("use-poultices", target=brann.id)
    assert thrown(game) == "2d8"
    paladin.roll("use-poultices", target=paladin.id)
    assert thrown(game) == ""


@pytest.mark.parametrize(
    ("dice", "forward", "defied", "asks"), [("5 5", 1, 0, 1), ("4 3", 0, 0, 1), ("1 1", 0, 1, 0)]
)
def test_i_am_the_law(game, paladin, dice, forward, defied, asks):
    paladin.roll("i-am-the-law", dice)
    assert (paladin["upper-hand"], paladin["defied"]) == (forward, defied)
    assert game.mc.waiting.count("How is Aurelia's order taken?") == asks


def test_a_quest_has_boons_and_vows_and_strengthens_until_it_ends(game, paladin):
    learn(paladin, "smite", "holy-protection")
    paladin.roll("quest")
    paladin.answer("quest", picks="slay", words="the lich")
    with refused("wrong-count"):
        paladin.answer("boons", picks=["mark", "lies", "speech"])
    paladin.answer("boons", picks=["immunity", "lies"], bane="fire")
    game.mc.answer("vows", picks="truth")
    assert names(paladin, "quest") == [
        "Slay the lich",
        "Boon: proof against fire",
        "Boon: you know when someone lies",
        "Vow of truth: never lie",
    ]
    assert (damage(paladin), paladin["armor"]) == ("d10 + 1 + d4", 3)
    learn(paladin, "holy-smite", "paladins-divine-protection")
    assert (damage(paladin), paladin["armor"]) == ("d10 + 1 + d8", 4)
    paladin.roll("end-quest")
    assert (damage(paladin), paladin["armor"], names(paladin, "quest")) == ("d10 + 1", 2, [])


def test_a_perfect_knight_has_three_boons(paladin):
    learn(paladin, "perfect-knight")
    paladin.roll("quest")
    paladin.answer("quest", picks="defend", words="the village")
    paladin.answer("boons", picks=["mark", "lies", "speech"])
    assert len(names(paladin, "quest")) == 1 + 3


def test_bloody_aegis_trades_damage_for_each_debility_once(game, paladin):
    learn(paladin, "bloody-aegis", "indomitable")
    for _ in range(6):
        hurt(game, paladin, "10")
        paladin.roll("bloody-aegis")
        paladin.answer("bloody-aegis")
    assert (paladin["hp"], paladin["debilities"], paladin["upper-hand"]) == (25, 6, 6)
    hurt(game, paladin, "10")
    with refused("needs-unmet"):
        paladin.roll("bloody-aegis")


def test_exterminatus_adds_against_one_foe_and_takes_from_the_rest(game, paladin, ogre):
    learn(paladin, "exterminatus")
    paladin.roll("exterminatus", foe="The ogre")
    paladin.roll("hack-and-slash", "4 3", target=ogre.id)
    one_tap(paladin, "damage", 8, offers="plain")
    assert game.said.startswith(f"Aurelia deals {8 + 1 - 4} ")
    paladin.roll("hack-and-slash", "4 3", target=ogre.id)
    one_tap(paladin, "damage", 8, 2, 3, offers=offer(paladin, "sworn"))
    assert game.said.startswith(f"Aurelia deals {8 + 1 + 2 + 3} ")


def test_those_who_follow_a_charge_gain_by_it(game, paladin, brann):
    learn(paladin, "lead-the-charge", "ever-onward")
    paladin.roll("ever-onward")
    assert (brann["forward"], brann["armor"], paladin["forward"]) == (1, 1 + 2, 0)


@pytest.mark.parametrize(
    ("dice", "staunch", "impervious"), [("1 1", 1, 1), ("3 3", 2, 2), ("5 5", 4, 4), ("6 5", 4, 1)]
)
def test_a_defender_holds_one_more(game, paladin, dice, staunch, impervious):
    for move, hold in (("staunch-defender", staunch), ("impervious-defender", impervious)):
        learn(paladin, move)
        trial = paladin.at(game.copy())
        trial.roll("defend", dice)
        assert trial.sheet.holds == {"defend": hold}


def test_help_can_lift_a_roll_to_the_result_that_a_move_adds(paladin, brann):
    learn(paladin, "staunch-defender", "impervious-defender")
    brann.roll("aid", "5 5", on=paladin.roll("defend", "5 5").id)
    assert (paladin.last_roll.tier, paladin.sheet.holds) == ("12+", {"defend": 1})
    assert brann.roll("defend", "6 6").tier == "10+"


def test_a_strike_sets_up_one_attack_of_an_ally(game, paladin, brann):
    learn(paladin, "setup-strike", "tandem-strike")
    paladin.roll("hack-and-slash", "5 5")
    paladin.answer("setup-strike", target=brann.id)
    brann.roll("deal-damage")
    one_tap(brann, "damage", 5, 4, offers=offer(brann, "set up"))
    assert game.said.startswith("Brann deals 9 ")
    assert (brann["set-up"], brann["upper-hand"]) == (0, 1)


def test_hirelings_heed_a_voice_of_authority(paladin):
    learn(paladin, "voice-of-authority")
    squire = carry(paladin, "Squire", group="hirelings", number=1)
    roll = paladin.roll("order-hirelings", "5 5", hireling=squire.id)
    assert (roll.total, roll.tier) == (12, "10+")
    learn(paladin, "divine-authority")
    roll = paladin.roll("order-hirelings", "5 5", hireling=squire.id)
    assert (roll.total, roll.tier) == (12, "12+")


@pytest.mark.parametrize(
    ("playbook", "move"), [("paladin", "divine-favor"), ("ranger", "god-amidst-the-wastes")]
)
def test_a_god_makes_a_cleric_of_the_first_level_who_then_grows(game, playbook, move):
    person = hero(game, "Ash", playbook, **WOLF)
    person.set(level=3)
    level_up(person, move)
    assert {"commune", "cast-cleric"} <= person.profile.moves.keys()
    assert (person["level"], person["cleric-level"]) == (4, 1)
    person.set(level=6)
    assert person["cleric-level"] == 3


# The Ranger


def test_a_companion_is_named_and_has_as_many_picks_as_its_numbers(game):
    with refused("wrong-count"):
        hero(game, "Tarn", "ranger", **WOLF | {"weaknesses": "slow"})
    assert hero(game, "Ash", "ranger", **WOLF, **{":name": "Fang"}).kit("companion").name == "Fang"


def test_a_companion_adds_its_numbers(game, ranger, brann):
    ranger.roll("deal-damage")
    one_tap(ranger, "damage", 4, offers=offer(ranger, "companion"))
    assert game.said.startswith("Ash deals 7 ")
    for move in ("hunt-and-track", "discern-realities", "parley"):
        roll = ranger.roll(move, "4 4", toggles="your companion helps")
        assert roll.total == 9
    hindering = brann.roll("interfere", "2 2", on=roll.id, toggles="their companion's instinct")
    assert (hindering.total, ranger["armor"]) == (6, 1)
    ranger.set(guarded=True)
    assert ranger["armor"] == 2


def test_a_companion_takes_one_blow_between_rests(game, ranger):
    learn(ranger, "mans-best-friend")
    hurt(game, ranger, "10")
    ranger.roll("mans-best-friend")
    ranger.roll("deal-damage")
    assert ranger["hp"] == 23
    assert "offers" not in [field.name for field in asked(ranger, "damage").fields]
    hurt(game, ranger, "10")
    with refused("needs-unmet"):
        ranger.roll("mans-best-friend")
    ranger.roll("make-camp")
    assert not ranger["companion-hurt"]


def test_a_companion_grows(ranger):
    learn(ranger, "well-trained")
    hints = [field.hint.strip() for field in asked(ranger, "kit").fields]
    assert "Choose as many as its cunning, plus 1." in hints
    ranger.answer("kit", trainings=["hunt", "guard"])
    learn(ranger, "unnatural-ally")
    ranger.answer(
        "kit",
        trainings=["hunt", "guard", "scout"],
        strengths=[*WOLF["strengths"], "burly", "tireless"],
        weaknesses=[*WOLF["weaknesses"], "savage"],
    )
    assert (ranger["ferocity"], ranger["cunning"], ranger["instinct"]) == (5, 1, 3)


@pytest.mark.parametrize(("dice", "waits"), [("5 4", 2), ("3 3", 1)])
def test_a_called_shot_deals_damage_only_on_a_strong_hit(ranger, dice, waits):
    ranger.roll("called-shot", dice)
    assert ranger.waiting == ["Where did you aim?", "Deal damage"][:waits]


def test_half_elven_is_only_a_first_advancement(game, ranger):
    later = ranger.at(game.copy())
    level_up(later, "camouflage")
    with pytest.raises(Refusal, match="not on offer"):
        level_up(later, "half-elven")
    level_up(ranger, "half-elven")
    ranger.answer("kit", race=["elf", "human"])
    level_up(ranger, "camouflage")
    assert "half-elven" in ranger.profile.moves
    assert ranger.kit("ranger-ways").picks["race"] == ["elf", "human"]


def test_an_elf_never_fails_a_job_in_the_wilds(ranger):
    assert (ranger.roll("scout", "1 1").grade, ranger["xp"]) == ("strong", 0)
    assert ranger.roll("scout", "1 1", toggles=[]).grade == "miss"


def test_a_strider_does_two_jobs_with_one_total(ranger):
    learn(ranger, "follow-me", "strider")
    ranger.roll("strider")
    ranger.answer("strider", picks=["scout", "quartermaster"])
    first, second = ranger.table.of(Roll, ranger.id)
    assert 2 <= first.total == second.total <= 12
    assert (first.scene["move"], second.scene["move"]) == ("scout", "quartermaster")


def test_blotting_out_the_sun_costs_ammo_and_hits_them_all(game, ranger, ogre):
    learn(ranger, "blot-out-the-sun", "smaugs-belly")
    troll = monster(game, "Troll, d10, 20 HP, 1 armor")
    ranger.roll("blot-out-the-sun", "5 5", extra=1)
    one_tap(ranger, "damage", 6, targets=[ogre.id, troll.id], offers=offer(ranger, "soft spot"))
    assert (ranger["ammo"], hp_of(game, ogre), hp_of(game, troll)) == (2, 54, 14)


def test_a_hunter_knows_monsters_by_wis(ranger):
    learn(ranger, "familiar-prey", "hunters-prey")
    assert ranger.roll("spout-lore", "6 6").tier == "10–11"
    assert ranger.roll("spout-lore", "6 6", toggles="WIS for a monster").tier == "12+"


@pytest.mark.parametrize(
    ("moves", "forward"), [(["a-safe-place"], 0), (["a-safe-place", "a-safer-place"], 1)]
)
def test_a_ranger_sets_a_better_watch(ranger, brann, moves, forward):
    learn(ranger, *moves)
    ranger.roll(moves[-1])
    assert brann.roll("take-watch", "3 3").total == 7
    ranger.roll("break-camp")
    assert (brann["forward"], ranger["forward"], brann["well-watched"]) == (forward, forward, False)


# The Thief


@pytest.mark.parametrize(
    ("moves", "holds"),
    [
        ([], [0, 1, 3, 3]),
        (["cautious"], [1, 2, 4, 4]),
        (["cautious", "extremely-cautious"], [1, 2, 4, 4]),
    ],
)
def test_trap_expert_holds(game, thief, moves, holds):
    learn(thief, *moves)
    for dice, hold in zip(("1 1", "3 3", "5 4", "6 6"), holds, strict=True):
        trial = thief.at(game.copy())
        trial.roll("trap-expert", dice)
        assert trial.sheet.holds.get("trap-expert", 0) == hold


@pytest.mark.parametrize(
    ("moves", "backstab", "other"),
    [
        ([], "d8 + d6", "d8"),
        (["cheap-shot"], "d8 + d6 + d6", "d8"),
        (["cheap-shot", "dirty-fighter"], "d8 + d6 + d8", "d8 + d4"),
    ],
)
def test_backstab_damage(thief, moves, backstab, other):
    learn(thief, *moves)
    thief.roll("backstab", "3 3")
    thief.answer("backstab", picks="damage")
    assert asked(thief, "damage").button == f"Roll {backstab}"
    assert damage(thief, "hack-and-slash", "4 4") == other


def line_of(game, threat):
    return stat_lines.of(game.table.rules, game.table.get(Threat, threat.id))


def test_each_backstab_can_take_one_armor_and_undo_gives_it_back(game, thief, brann, ogre):
    for left in (1, 0, 0):
        thief.roll("backstab", "5 5", target=ogre.id)
        thief.answer("backstab", picks=["armor", "clear"])
        assert (line_of(game, ogre).armor, line_of(game, ogre).hp) == (left, 60)
    for _ in range(5):
        game.take_back_newest()
    assert line_of(game, ogre).armor == 2


def test_a_halfling_thief_shoots_harder(game):
    nix = hero(game, "Nix", "thief", race="halfling")
    assert (damage(nix, "volley", "5 5"), damage(nix, "hack-and-slash", "4 4")) == ("d8 + 2", "d8")


def test_bloodweed_takes_a_d4_from_a_monsters_damage_once(game, thief, brann, ogre):
    for _ in range(2):
        thief.roll("use-bloodweed", target=ogre.id)
    assert (gear(thief)["Bloodweed"], game.mc.waiting) == ("touch, 1 use", [])
    hurt(game, brann, "", 4, 3, attackers=ogre.id)
    assert brann["hp"] == 25 - (4 + 5 - 3 - 1)


def test_serpents_tears_give_everyone_the_better_of_two_rolls(game, thief, brann, ogre):
    carry(thief, "Serpent's Tears")
    thief.roll("use-serpents-tears", target=ogre.id)
    brann.roll("hack-and-slash", "5 5", target=ogre.id)
    one_tap(brann, "damage", 3, 9)
    assert hp_of(game, ogre) == 60 - (9 - 2)


@pytest.mark.parametrize(("moves", "warnings"), [([], 2), (["poison-master"], 1)])
def test_the_gm_hears_of_a_poison_that_is_dangerous_to_its_user(game, thief, moves, warnings):
    learn(thief, *moves)
    for _ in range(2):
        carry(thief, "Goldenroot")
        thief.roll("use-goldenroot")
    assert len(game.mc.waiting) == warnings


def test_what_a_thief_can_brew(game, thief):
    carry(thief, "Goldenroot")
    thief.roll("use-goldenroot")
    thief.roll("poisoner")
    assert offered(thief, "brewing") == ["bloodweed"]
    learn(thief, "brewer")
    thief.answer("brewing", picks="goldenroot")
    assert gear(thief)["Goldenroot"] == "applied, 3 uses"
    learn(thief, "alchemist")
    thief.roll("alchemist")
    thief.answer("brewing", picks="new")
    thief.answer("new-poison", poison="Mute-root", does="They cannot speak.")
    assert game.mc.waiting[-1] == "What is wrong with Nix's Mute-root?"


@pytest.mark.parametrize(
    ("moves", "armors"), [(["underdog"], [1, 2]), (["underdog", "serious-underdog"], [2, 3])]
)
def test_an_underdog_has_more_armor(thief, moves, armors):
    learn(thief, *moves)
    alone = thief["armor"]
    thief.set(outnumbered=True)
    assert [alone, thief["armor"]] == armors


def test_a_thrown_melee_weapon_cannot_be_paid_for_with_ammo(thief):
    learn(thief, "strong-arm")
    carry(thief, "Bundle of arrows")
    thief.roll("strong-arm", "3 3")
    assert offered(thief, "throw-cost") == ["danger", "weak"]


def test_evasion_and_a_heist(thief, brann):
    learn(thief, "evasion", "heist")
    assert thief.roll("defy-danger", "6 5", how="dex").tier == "12+"
    thief.roll("heist", prize="The crown")
    assert brann.roll("parley", "3 3", toggles="acting on the answers").total == 7


@pytest.mark.parametrize(
    ("words", "reads"),
    [
        ("d8, 9 HP, 3 armor, -1 armor, − 1 Armour", "d8 damage, 9 HP, 1 armor"),
        ("−1d4 damage, bite d8+1, 9 HP", "d8+1 − d4 damage, 9 HP"),
        ("d6, 3 HP, Exposed", "d6 damage, 3 HP, exposed"),
        ("d6, 3 HP, exposed ribs", "d6 damage, 3 HP"),
    ],
)
def test_the_gm_can_type_a_weakness(game, words, reads):
    assert str(stat_lines.read(game.table.rules, words)) == reads


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("effects: [{weaken: sleepy}]", "is not a weakness like"),
        ("advances: {make-camp: {text: Sweet dreams.}}", "has no `results`"),
    ],
)
def test_a_pack_is_refused_for_what_would_do_nothing(move, cause):
    pack = f"format: 2\nkey: odd\nname: Odd\nextends: {DW}\nmoves:\n  odd: {{name: Odd, {move}}}"
    with pytest.raises(Refusal, match=f"Line 6.*{cause}"):
        rules_of(DW, pack)


def test_help_that_comes_after_the_last_hold_gives_the_shape_back(game, brann):
    druid = hero(game, "Moss", "druid")
    druid.roll("shapeshifter", "3 3", animal="Bear")
    missed = druid.last_roll
    druid.roll("use-your-shape")
    brann.do("roll", {"dice": "6 6"}, character=brann.id, move="aid", on=missed.id)
    assert (druid["shifted"], druid["shape-hold"]) == (True, 1)
    druid.answer("which-shape", animal="Bear")
    assert names(druid, "shape") == ["Bear"]
    druid.roll("shapeshifter", "6 6", animal="Owl")
    assert druid["shape-hold"] == 3


def test_typing_a_bond_of_your_own_is_picking_it(game, brann):
    moss = hero(game, "Moss", "druid")
    one_tap(brann, "fighter-bond", target=moss.id, words="Moss owes me a goat")
    assert [tie.text for tie in game.table.of(Tie, brann.id)] == ["Moss owes me a goat"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [({"picks": "oath"}, "I gave my oath to guard Moss."), ({"words": "he snores"}, "he snores")],
)
def test_the_log_says_a_bond_once(game, brann, answer, words):
    moss = hero(game, "Moss", "druid")
    one_tap(brann, "fighter-bond", target=moss.id, **answer)
    assert game.said.splitlines() == ["Brann · Write a bond", f"Brann → Moss: Bond · {words}"]


def test_words_that_one_option_needs_come_after_the_options(game, brann):
    hero(game, "Moss", "druid")
    fields = asked(brann, "fighter-bond").fields
    assert [each.name for each in fields] == ["target", "picks", "words"]
    assert fields[-1].hint == "Only if you pick “My own words”."


@pytest.mark.parametrize(("spoiled", "left"), [(False, 1), (True, 0)])
def test_answers_switched_on_late_spend_the_old_ones_and_not_the_new(game, brann, spoiled, left):
    nix = hero(game, "Nix", "thief")
    brann.set(insight=1)
    brann.roll("discern-realities", "3 4")
    roll = brann.last_roll
    brann.do("toggle", roll=roll.id, name="acting on the answers", on=1)
    if spoiled:
        nix.do("roll", {"dice": "6 6"}, character=nix.id, move="interfere", on=roll.id)
    assert brann["insight"] == left
