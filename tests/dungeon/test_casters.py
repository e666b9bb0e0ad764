"""The Wizard and the Cleric: what they start with, learn and prepare."""

from collections import Counter

import pytest

from rules.reference import book
from tests.dungeon.casters import BOOK, cast, cleric, prepare, ready, spells_of, wizard
from tests.dungeon.helpers import asked, fighter, gear, hurt, learn, level_up
from tests.rules.helpers import refused


def offered(person, key):
    return {
        option.key
        for field in asked(person, key).fields
        for option in field.options
        if not option.refusal
    }


@pytest.mark.parametrize(
    ("way", "by_level"),
    [("wizard", [3, 7, 6, 4, 5, 5]), ("cleric", [3, 7, 5, 7, 6, 5])],
)
def test_both_lists_are_complete(game, way, by_level):
    rules = game.table.rules
    levels = Counter(rules.spells[key].level for key in rules.casting[way].spells)
    assert levels == dict(zip([0, 1, 3, 5, 7, 9], by_level, strict=True))
    assert len(rules.playbooks[way].optional_moves) == {"wizard": 20, "cleric": 21}[way]


def test_a_new_wizard_is_ready_to_play(game):
    ysolde = wizard(game)
    assert [ysolde[key] for key in ("hp", "load", "armor", "carried")] == [13, 6, 1, 4]
    assert list(gear(ysolde)) == [
        "Spellbook",
        "Dungeon rations",
        "Leather armor",
        "Dagger",
        "Healing potion",
    ]
    assert ready(ysolde) == {"magic-missile": 1, "invisibility": 1}
    free = [key for key, level in spells_of(ysolde).levels.items() if not level]
    assert free == ["arcane-light", "unseen-servant", "prestidigitation", "detect-magic"]
    assert ysolde.waiting == []


def test_a_human_takes_one_spell_of_the_other_list(game):
    ysolde = wizard(
        game, race="human", spells=["cure-light-wounds"], **{"borrowed-prayer": "cure-light-wounds"}
    )
    osric = cleric(
        game, race="human", spells=["magic-missile"], **{"borrowed-spell": "magic-missile"}
    )
    assert (ready(ysolde), ready(osric)) == ({"cure-light-wounds": 1}, {"magic-missile": 1})
    assert "words-of-stone" not in spells_of(osric).levels


def test_a_cleric_names_their_deity(game):
    deity = cleric(game, domain="depths", petition="offering", **{":name": "Ulm"}).kit("deity")
    assert (deity.name, deity.picks) == ("Ulm", {"domain": ["depths"], "petition": ["offering"]})


def test_a_sick_cleric_keeps_their_hit_points(game):
    osric = cleric(game)
    for _ in range(2):
        osric.set(sick=True)
        assert (osric["con"], osric["max-hp"]) == (0, 21)


def test_a_cleric_of_level_3_communes_for_4_levels(game):
    osric = cleric(game)
    osric.set(level=3)
    prepare(osric, "cure-moderate-wounds", "bless")
    with refused("too-many-levels"):
        prepare(osric, "cure-moderate-wounds", "darkness")
    assert ready(osric) == {"cure-moderate-wounds": 1, "bless": 1}


def test_only_a_wizard_prepares_above_their_level(game):
    osric, ysolde = cleric(game), wizard(game)
    osric.set(level=2)
    ysolde.set(level=2)
    with refused("not-on-offer"):
        prepare(osric, "darkness")
    prepare(ysolde, "fireball")
    assert ready(ysolde) == {"fireball": 1}


def test_a_spell_prepared_twice_is_lost_a_copy_at_a_time(game):
    ysolde = wizard(game)
    prepare(ysolde, "alarm", "alarm#2")
    for left in ({"alarm": 1}, {}):
        cast(ysolde, "alarm", 6)
        ysolde.answer("wizard-price", picks="lost")
        assert ready(ysolde) == left
    with refused("not-on-offer"):
        cast(ysolde, "alarm")
    opens_with = ysolde.question("roll", character=ysolde.id, move="prepare-spells").fields[0]
    assert opens_with.value == ["alarm", "alarm#2"]


def test_each_level_adds_a_spell_of_that_level_or_below(game):
    ysolde = wizard(game)
    level_up(ysolde, "enchanter")
    assert offered(ysolde, "spells") == {"contact-spirits", "telepathy", "charm-person"}
    ysolde.answer("spells", **{"later-spells": "telepathy"})
    level_up(ysolde, "expanded-spellbook")
    ysolde.answer("spells", **{"later-spells": "fireball", "expanded-spellbook": "heal"})
    assert {*BOOK, "telepathy", "fireball", "heal"} <= spells_of(ysolde).levels.keys()
    assert ysolde.waiting == []


def test_a_level_asks_nobody_else_for_a_spell(game):
    osric = cleric(game)
    level_up(osric, "serenity")
    assert osric.waiting == []


def test_chosen_one_brings_a_spell_within_reach(game):
    osric = cleric(game)
    level_up(osric, "chosen-one")
    osric.answer("spells", **{"chosen-one": "cure-moderate-wounds"})
    prepare(osric, "cure-moderate-wounds", "bless")
    learn(osric, "anointed")
    assert "cure-moderate-wounds" not in offered(osric, "spells")


def test_first_aid_makes_a_cure_a_rote(game):
    osric = cleric(game)
    level_up(osric, "first-aid")
    prepare(osric, "bless", "sanctuary", "cause-fear")
    assert spells_of(osric).ready("cure-light-wounds") == 1


def test_arcane_ward_needs_a_spell_above_a_cantrip(game):
    ysolde = wizard(game)
    learn(ysolde, "arcane-ward")
    prepare(ysolde, "alarm")
    assert ysolde["armor"] == 1 + 2
    ysolde.do("lose-spell", character=ysolde.id, way="wizard", spell="alarm", lost=True)
    assert ysolde["armor"] == 1
    ysolde.do("lose-spell", character=ysolde.id, way="wizard", spell="alarm", lost=False)
    learn(ysolde, "arcane-armor")
    assert ysolde["armor"] == 1 + 4


def test_divine_protection_is_for_the_unarmored(game):
    osric = cleric(game)
    learn(osric, "divine-protection")
    assert osric["armor"] == 1
    chainmail = next(item for item in osric.items("gear") if item.name == "Chainmail")
    osric.do("put-away", thing=chainmail.id, away=True)
    assert osric["armor"] == 2
    learn(osric, "divine-armor")
    assert osric["armor"] == 3


def test_divine_intervention_is_one_hold_however_often_you_commune(game, brann):
    osric = cleric(game)
    learn(osric, "divine-intervention")
    prepare(osric)
    prepare(osric)
    assert osric.sheet.holds == {"intervention": 1}
    hurt(game, brann, "9")
    osric.do("spend-hold", {"target": brann.id}, character=osric.id, hold="intervention")
    assert (brann["hp"], osric.sheet.holds) == (25, {})


def test_the_scales_help_someone_elses_last_breath(game, brann):
    osric = cleric(game)
    learn(osric, "scales-of-life-and-death")
    for person in (brann, osric):
        hurt(game, person, "40")
        person.answer("roll", dice="4 5")
    assert (brann.last_roll.total, osric.last_roll.total) == (10, 9)


@pytest.mark.parametrize(("dice", "is_free"), [("5 4", False), ("5 5", True)])
def test_highly_logical_frees_the_questions_at_12(game, dice, is_free):
    ysolde = wizard(game)
    learn(ysolde, "logical", "highly-logical")
    roll = ysolde.roll("discern-realities", dice, toggles=["INT by deduction"])
    assert (("any at all" in roll.text), ysolde["insight"]) == (is_free, 1)


def test_a_dabbler_picks_as_if_a_level_lower(game, brann):
    level_up(brann, "fighter-dabbler")
    moves = offered(brann, "other-move")
    assert {"turn-undead", "commune", "spellbook", "ritual"} <= moves
    assert moves.isdisjoint({"serenity", "cast-cleric", "prepare-spells", "merciless"})
    hedda = fighter(game, "Hedda")
    hedda.set(level=6)
    level_up(hedda, "fighter-dabbler")
    moves = offered(hedda, "other-move")
    assert {"serenity", "reaper"} <= moves
    assert moves.isdisjoint({"providence", "cleric-dabbler"})


def test_borrowed_casting_comes_whole_and_counts_levels_from_1(game, brann):
    brann.set(level=3)
    level_up(brann, "fighter-dabbler")
    brann.answer("other-move", moves="spellbook")
    brann.answer("spells", **{"first-spells": BOOK})
    assert ("Spellbook" in gear(brann), brann["wizard-level"], spells_of(brann).limit) == (
        True,
        1,
        2,
    )
    level_up(brann, "merciless")
    assert "fireball" not in offered(brann, "spells")
    prepare(brann, *BOOK)
    assert cast(brann, "alarm", 11).total == 11 - 1


@pytest.mark.parametrize(("page", "count"), [("wizard", 30), ("cleric", 33 + 1), ("", 0)])
def test_the_reference_has_each_list_on_its_classs_page(game, page, count):
    sections = book.pages(game.table.rules)[page].sections
    ids = [entry.id for section in sections for entry in section.entries]
    assert sum(each.startswith("spell-") for each in ids) == count
