"""What a character starts with, carries, hires and becomes."""

import pytest

from rules.engine.characters.creation import Creation
from rules.engine.state.events import Event
from rules.engine.state.pieces import Kit
from rules.engine.state.refusal import Refusal
from tests.dungeon.helpers import (
    SCORES,
    asked,
    carry,
    fighter,
    gear,
    hp_of,
    hurt,
    learn,
    level_up,
    monster,
    one_tap,
)
from tests.rules.helpers import refused


def test_a_new_fighter_is_ready_to_play(game):
    choices = {
        "enhancements": ["spiked", "sharp"],
        "defenses": "scale",
        "extras": ["shield", "coins"],
    }
    brann = game.player("Brann", "fighter", **SCORES, **choices)
    assert list(gear(brann)) == ["Dungeon rations", "Scale armor", "Shield"]
    numbers = ("hp", "level", "armor", "coin", "carried", "load")
    assert [brann[key] for key in numbers] == [25, 1, 3, 22, 3 + 1 + 3 + 2, 14]
    assert [kit.kit for kit in brann.profile.kits] == ["fighter-ways", "signature-weapon"]


def test_going_back_in_creation_gives_nothing_twice(game):
    brann = game.join("Brann")
    answers = {"name": "Brann", "playbook": "fighter", "extras": ["potions", "coins"], **SCORES}
    while (step := brann.sheet.step) != "finish":
        fields = Creation(game.table, brann.sheet).question().fields
        first = {f.name: [o.key for o in f.options[: f.least]] for f in fields if f.kind == "pick"}
        brann.do("create", first | answers, character=brann.id, step=step)
    for _ in range(3):
        brann.do("create-back", character=brann.id, step=brann.sheet.step)
    brann.create(**answers)
    assert (brann["coin"], len(brann.items("gear"))) == (22, 5)


def test_bonds_are_asked_for_once_there_is_company(game, brann):
    assert brann.waiting == []
    hedda, odo = fighter(game, "Hedda"), fighter(game, "Odo")
    assert [each.waiting for each in (brann, hedda, odo)] == [["Write a bond"]] * 3


def test_buying_takes_the_price_and_needs_it(brann):
    brann.do("buy", {"ware": "shield", "how": "paid"}, character=brann.id, group="gear")
    assert (brann["coin"], brann["armor"]) == (7, 2)
    with refused("cannot-afford"):
        brann.do("buy", {"ware": "plate", "how": "paid"}, character=brann.id, group="gear")
    brann.do("buy", {"ware": "plate", "how": "free"}, character=brann.id, group="gear")
    assert (brann["coin"], brann["armor"]) == (7, 4)


def test_each_hundred_coins_weigh_1(brann):
    light = brann["carried"]
    brann.do("count", {"amount": 277, "way": "add"}, holder=brann.id, track="coin")
    assert (brann["coin"], brann["carried"]) == (299, light + 2)
    with refused("cannot-afford"):
        brann.do("count", {"amount": 300, "way": "take"}, holder=brann.id, track="coin")


def test_what_is_not_in_use_weighs_and_does_nothing_else(brann):
    plate, weight = carry(brann, "Plate armor"), brann["carried"]
    brann.do("put-away", thing=plate.id, away=1)
    assert (brann["armor"], brann["clumsy"], brann["carried"]) == (1, 0, weight)


def test_clumsy_adds_up_unless_you_are_armored(brann):
    carry(brann, "Plate armor")
    carry(brann, "Tower shield", "+1 armor, clumsy")
    assert brann.roll("parley", "4 4").total == 8
    brann.do("edit-moves", {"kept": ["bend-bars"]}, character=brann.id)
    assert brann.roll("parley", "4 4").total == 6


def test_the_last_use_takes_the_item_and_its_move(game, brann):
    hedda = fighter(game, "Hedda")
    hedda.set(hp=5)
    bandages = carry(brann, "bandages")
    brann.do("count-uses", item=bandages.id, step=-1)
    brann.roll("use-bandages", target=hedda.id)
    assert (hedda["hp"], gear(brann)["bandages"]) == (9, "slow, 1 use")
    brann.roll("use-bandages", target=hedda.id)
    assert "use-bandages" not in brann.profile.moves


def test_a_potion_heals_or_cures(brann):
    brann.set(hp=5)
    brann.roll("use-healing-potion", target=brann.id)
    brann.set(weak=True)
    brann.roll("use-healing-potion", target=brann.id)
    brann.answer("potion", picks="cure")
    brann.answer("cure-debility", picks="weak")
    assert (brann["hp"], brann["weak"], "Healing potion" in gear(brann)) == (15, False, False)


def test_books_are_spent_after_the_dice_and_come_back_with_an_undo(game, brann):
    carry(brann, "Bag of books")
    roll = brann.roll("spout-lore", "4 3")
    brann.do("boost", roll=roll.id, boost="bag of books")
    assert (brann.last_roll.total, brann["xp"], gear(brann)["Bag of books"]) == (
        7,
        0,
        "4 uses, 2 weight",
    )
    game.take_back_newest()
    assert (brann["xp"], gear(brann)["Bag of books"]) == (1, "5 uses, 2 weight")


def test_gear_that_is_given_away_takes_its_armor_along(game, brann):
    hedda = fighter(game, "Hedda")
    shield = carry(brann, "Shield")
    brann.do("give", {"to": hedda.id}, giver=brann.id, what=shield.id)
    assert (brann["armor"], hedda["armor"]) == (1, 2)


def test_a_hireling_is_ordered_by_loyalty_and_lends_a_skill(game, brann):
    pell = carry(brann, "Pell", "warrior 2, priest 1, cost: money", "hirelings", number=1)
    assert brann.roll("order-hirelings", "3 3", hireling=pell.id).total == 7
    ogre = monster(game, "Ogre, d8, 10 HP")
    brann.roll("hack-and-slash", "3 3", target=ogre.id)
    one_tap(brann, "damage", 3, offers=asked(brann, "damage").fields[0].options[1].key)
    brann.set(hp=1)
    brann.roll("make-camp")
    brann.answer("camp", picks="fed")
    assert (hp_of(game, ogre), brann["hp"]) == (5, 1 + 12 + 1)


def test_carousing_pays_by_the_hundred(brann):
    with refused("needs-unmet"):
        brann.roll("carouse", extra=0)
    brann.set(coin=350)
    with refused("not-on-offer"):
        brann.roll("carouse", extra=3)
    assert (brann.roll("carouse", "4 4", extra=2).total, brann["coin"]) == (10, 50)


def test_turning_an_applicant_away_costs_the_next_recruit_alone(brann):
    brann.roll("recruit", "4 4")
    brann.answer("applicant", picks="refuse")
    totals = [brann.roll(move, "5 6").total for move in ("supply", "recruit", "recruit")]
    assert totals == [11, 10, 11]


def test_a_watch_well_kept_readies_everyone(game, brann):
    hedda = fighter(game, "Hedda")
    brann.roll("take-watch", "5 5")
    assert [each.roll("parley", "3 3").total for each in (brann, hedda, hedda)] == [7, 7, 6]


def test_preparation_buys_one_point_a_roll(brann):
    brann.roll("bolster")
    brann.answer("bolstering", picks="month")
    assert (brann.roll("parley", "3 3", boosts="preparation").total, brann["preparation"]) == (7, 2)


def test_rest_restores_everything_and_ends_one_debility(game, brann):
    brann.set(hp=2, weak=True, sick=True)
    brann.roll("recover")
    brann.answer("recovery", picks="days")
    brann.answer("cure-debility", picks="sick")
    assert (brann["hp"], brann["weak"], brann["sick"]) == (25, True, False)


def test_more_constitution_raises_both_kinds_of_hp(game, brann):
    hurt(game, brann, "6")
    level_up(brann, "merciless", "constitution")
    assert (brann["hp"], brann["max-hp"], brann["con"]) == (21, 26, 2)


@pytest.mark.parametrize(("level", "offered"), [(1, False), (4, False), (5, True)])
def test_the_later_moves_open_at_level_6(brann, level, offered):
    brann.set(level=level, xp=20)
    brann.roll("level-up")
    keys = [option.key for option in asked(brann, "own-move").fields[0].options]
    assert ("merciless" in keys, "eye-for-weaponry" in keys) == (True, offered)


def test_an_improved_weapon_takes_a_third_enhancement(brann):
    learn(brann, "improved-weapon")
    brann.answer("kit", enhancements=["glowing", "huge", "light"])
    assert brann["carried"] == 1 + 3


def test_past_level_10_a_mentor_earns_nothing(game, brann):
    brann.set(level=10, xp=17)
    brann.roll("level-up")
    assert brann.waiting == ["There is no level 11. What now?"]
    brann.answer("beyond-the-tenth", picks="apprentice")
    brann.roll("parley", "1 1")
    assert (brann["level"], brann["xp"]) == (10, 0)


def test_a_journey_eats_no_more_rations_than_are_carried(brann):
    brann.roll("perilous-journey", eaten=3)
    assert gear(brann)["Dungeon rations"] == "ration, 2 uses, 1 weight"
    with pytest.raises(Refusal):
        brann.roll("perilous-journey", eaten=3)
    brann.roll("perilous-journey", eaten=2)
    assert "Dungeon rations" not in gear(brann)


def test_a_protector_wears_down_and_mends_in_camp(game, brann):
    carry(brann, "Odo", "protector 2", "hirelings", number=1)
    for left in (23, 20):
        hurt(game, brann, "5")
        brann.roll("hired-protector")
        assert brann["hp"] == left
    assert "hired-protector" not in brann.profile.moves
    brann.roll("make-camp")
    brann.answer("camp", picks="fed")
    assert "hired-protector" in brann.profile.moves


def offered(person, move, dice, words):
    """Roll with the one offered bonus that has these words."""
    asked = person.question("roll", character=person.id, move=move)
    (key,) = [
        o.key for f in asked.fields if f.name == "toggles" for o in f.options if words in o.name
    ]
    return person.roll(move, dice, toggles=key).total


def test_a_tracker_makes_a_short_journey_a_success(brann):
    carry(brann, "Odo", "tracker 3", "hirelings", number=1)
    assert offered(brann, "scout", "1 1", "tracker") == 10


def test_an_elf_fights_with_dex(game):
    elf = fighter(game, race="elf", strength=9, dexterity=16)
    assert offered(elf, "hack-and-slash", "3 3", "DEX") == 8


def test_a_new_class_keeps_the_hit_points_and_takes_its_own_load(brann):
    brann.set(level=10, xp=17)
    brann.roll("level-up")
    brann.answer("beyond-the-tenth", picks="class")
    brann.answer(playbook="thief")
    assert [brann[key] for key in ("level", "xp", "hp", "max-hp", "load")] == [1, 0, 25, 25, 9 + 2]


def test_a_new_class_keeps_the_one_race(game, brann):
    brann.set(level=10, xp=17)
    brann.roll("level-up")
    brann.answer("beyond-the-tenth", picks="class")
    brann.answer(playbook="thief")
    cards = [kit for kit in game.table.of(Kit, brann.id) if kit.name == "Race and alignment"]
    assert [card.picks["race"] for card in cards] == [["human"]]


def test_the_partys_xp_is_one_line_for_each_of_them(game, brann):
    fighter(game, "Hedda")
    game.start_session()
    game.end_session()
    game.mc.answer("party-xp", picks=["discovery", "foe", "treasure"])
    assert "Brann: XP 0 → 3" in game.said and "Hedda: XP 0 → 3" in game.said
    assert "XP 1" not in str(game.said)


def test_a_level_waits_for_the_last_ones_move(game, brann):
    """Or level 5's move could come from the list for levels 6 to 10."""
    brann.set(level=4, xp=11 + 12)
    brann.roll("level-up")
    with refused("picks-waiting", "Choose from your class's moves"):
        brann.roll("level-up")
    brann.answer("own-move", moves="merciless")
    brann.roll("level-up")
    assert (brann["level"], brann["xp"]) == (6, 0)


def test_a_new_level_is_part_of_the_story_and_the_first_is_not(game, brann):
    level_up(brann, "merciless")
    lines = [line for played in game.history for line in played.lines]
    assert [line["text"] for line in lines if line["event"] == Event.IMPROVED] == [
        "Brann: Level 1 → 2"
    ]
