"""Casting a spell, what it costs, and what it does while it lasts."""

import pytest

from campaign.drawing.viewing import Reading, View
from rules.engine.core import prompts
from rules.engine.state.pieces import Character, Prompt
from tests.dungeon.casters import cast, cleric, in_force, prepare, ready, wizard
from tests.dungeon.helpers import DW, asked, fighter, hp_of, hurt, learn, monster, one_tap
from tests.rules.helpers import refused
from tests.table import Game


@pytest.fixture
def ysolde(game):
    return wizard(game)


@pytest.fixture
def osric(game):
    return cleric(game)


@pytest.fixture
def ogre(game):
    return monster(game, "Ogre, club d8, 40 HP, 1 armor")


def end(person, spell):
    key = next(key for key in person.sheet.spells_lasting if key.startswith(spell))
    person.do("end-spell", character=person.id, spell=key)


def damage_waits(person):
    return [prompt.asks for prompt in person.prompts()].count("damage")


@pytest.mark.parametrize(("way", "make"), [("wizard", wizard), ("cleric", cleric)])
def test_every_spell_can_be_cast_and_ended(game, brann, way, make):
    person, rules = make(game), game.table.rules
    person.set(level=10)
    for key in rules.casting[way].spells:
        spell = rules.spells[key]
        prepare(person, *[key] * bool(spell.level and key != "detect-magic"))
        roll = cast(person, key, 10, brann)
        assert f"{spell.name}: {spell.text}" in roll.chosen
        assert in_force(person) == [f"{spell.name} on Brann"] * spell.lasts
        for prompt in game.table.all(Prompt):
            question = prompts.opened(game.table, prompt)[1]
            assert "{" not in question.title + question.text
        if spell.lasts:
            end(person, key)
    assert not brann.sheet.flags


def test_magic_missile_is_rolled_and_meets_armor(game, ysolde, ogre):
    assert cast(ysolde, "magic-missile", 8, ogre).total == 10
    one_tap(ysolde, "damage", 3, 4)
    assert (hp_of(game, ogre), ysolde.waiting) == (40 - 6, [])
    assert ready(ysolde)["magic-missile"] == 1


def test_a_fireball_takes_several_and_ignores_armor(game, ysolde, ogre, brann):
    ysolde.set(level=3)
    prepare(ysolde, "fireball")
    cast(ysolde, "fireball", 10, ogre)
    one_tap(ysolde, "damage", 6, 2, targets=[ogre.id, brann.id])
    assert (hp_of(game, ogre), brann["hp"]) == (32, 17)


def test_a_miss_casts_nothing_and_costs_no_spell(ysolde, brann):
    cast(ysolde, "invisibility", 4, brann)
    assert (in_force(ysolde), ysolde["xp"], ready(ysolde)["invisibility"]) == ([], 1, 1)


@pytest.mark.parametrize(
    ("make", "price", "spell"),
    [(wizard, "wizard-price", "arcane-light"), (cleric, "cleric-price", "guidance")],
)
def test_the_penalty_adds_up_until_you_prepare(game, make, price, spell):
    person = make(game)
    for total in (9, 8):
        assert cast(person, spell, 7).total == total
        person.answer(price, picks="penalty")
    assert person.roll("parley", "4 3").total == 7
    assert cast(person, spell, 7).total == 7
    person.answer(price, picks="lost")
    with refused("not-on-offer"):
        cast(person, spell)
    prepare(person)
    assert cast(person, spell, 7).total == 9


def test_bless_helps_its_target_and_hinders_its_caster(osric, brann):
    cast(osric, "bless", 10, brann)
    assert (brann.roll("parley", "4 3").total, cast(osric, "guidance").total) == (8, 11)
    cast(osric, "bless", 10, brann)
    totals = [cast(osric, "guidance").total]
    for move in ("serenity", "providence"):
        learn(osric, move)
        totals.append(cast(osric, "guidance").total)
    assert totals == [10, 11, 12]
    end(osric, "bless")
    assert brann["blessed"]
    end(osric, "bless")
    assert not brann["blessed"]


def test_help_that_comes_after_the_damage_casts_nothing_twice(game, ysolde, brann, ogre):
    roll = cast(ysolde, "magic-missile", 7, ogre)
    one_tap(ysolde, "damage", 3, 4)
    brann.roll("aid", "6 6", on=roll.id)
    assert (ysolde.last_roll.tier, hp_of(game, ogre), damage_waits(ysolde)) == ("10+", 34, 0)
    assert "What does the spell cost?" not in ysolde.waiting


def test_help_gives_back_a_spell_that_was_forgotten(ysolde, brann):
    roll = cast(ysolde, "invisibility", 7, brann)
    ysolde.answer("wizard-price", picks="lost")
    brann.roll("aid", "6 6", on=roll.id)
    assert (ready(ysolde)["invisibility"], in_force(ysolde)) == (1, ["Invisibility on Brann"])


def test_undo_takes_back_the_spell_and_its_price(db):
    game = Game(DW)
    osric, brann = cleric(game), fighter(game)
    cast(osric, "bless", 6, brann)
    entry = game.last_live_entry
    osric.answer("cleric-price", picks="lost")
    osric.undo(entry)
    assert (ready(osric)["bless"], in_force(osric), brann["blessed"]) == (1, [], False)


def test_invisibility_stops_casting_until_it_ends(ysolde, brann):
    cast(ysolde, "invisibility", 10, brann)
    with refused("spell-in-the-way"):
        cast(ysolde, "arcane-light")
    key = next(iter(ysolde.sheet.spells_lasting))
    end(ysolde, "invisibility")
    with refused("spell-ended"):
        ysolde.do("end-spell", character=ysolde.id, spell=key)
    assert (brann["invisible"], cast(ysolde, "arcane-light").tier) == (False, "10+")


def test_spells_end_with_the_next_casting_or_preparing_or_a_wound(game, ysolde):
    learn(ysolde, "arcane-ward")
    prepare(ysolde, "alarm", "cage", "mimic")
    for spell in ("alarm", "cage", "mimic"):
        cast(ysolde, spell)
    assert (in_force(ysolde), ysolde["armor"]) == (["Alarm", "Mimic"], 1)
    with refused("spell-in-the-way"):
        prepare(ysolde)
    hurt(game, ysolde, "3")
    prepare(ysolde)
    assert in_force(ysolde) == []


def test_dominate_ends_with_its_last_hold(ysolde, ogre):
    ysolde.set(level=7)
    prepare(ysolde, "dominate")
    cast(ysolde, "dominate", 10, ogre)
    hold = ysolde["domination"]
    assert 1 <= hold <= 4
    for _ in range(hold):
        assert in_force(ysolde) == ["Dominate on Ogre"]
        ysolde.roll("dominate")
    assert in_force(ysolde) == []


def test_contingency_goes_off_with_no_roll(game, ysolde, ogre):
    ysolde.set(level=7)
    prepare(ysolde, "contingency")
    cast(ysolde, "contingency")
    ysolde.answer("contingency", stored="magic-missile", trigger="When I am struck")
    ysolde.roll("contingency", spell="magic-missile", target=ogre.id)
    one_tap(ysolde, "damage", 2, 2)
    assert (hp_of(game, ogre), in_force(ysolde)) == (37, [])


def test_an_ongoing_spell_is_spent_on_defense_or_on_damage(game, ysolde, ogre):
    learn(ysolde, "spell-augmentation")
    prepare(ysolde, "cloudkill", "magic-missile", "telepathy")
    cast(ysolde, "cloudkill")
    hurt(game, ysolde, "10")
    ysolde.roll("spell-defense", spell="cloudkill")
    assert (ysolde["hp"], in_force(ysolde)) == (13 - (10 - 7 - 1), [])
    cast(ysolde, "telepathy")
    cast(ysolde, "magic-missile", 10, ogre)
    ysolde.roll("spell-augmentation", spell="telepathy")
    one_tap(ysolde, "damage", 2, 2)
    assert hp_of(game, ogre) == 40 - (4 + 1 - 1)


@pytest.mark.parametrize(("dice", "left"), [("4 4", 1), ("4 3", 0)])
def test_counterspell_loses_its_stake_on_a_7_to_9(ysolde, dice, left):
    learn(ysolde, "counterspell")
    ysolde.roll("counterspell", dice, spell="invisibility")
    assert ready(ysolde).get("invisibility", 0) == left


def test_empowered_magic_maximizes_at_a_price(game, ysolde, ogre):
    learn(ysolde, "empowered-magic")
    cast(ysolde, "magic-missile", 12, ogre)
    assert damage_waits(ysolde) == 0
    ysolde.answer("empowered-magic", picks="effect")
    one_tap(ysolde, "damage", 1, 1)
    ysolde.answer("wizard-price", picks="lost")
    assert (hp_of(game, ogre), ready(ysolde)) == (40 - 7, {"invisibility": 1})


@pytest.mark.parametrize(("dice", "costs"), [(9, True), (10, False)])
def test_greater_empowered_magic_doubles_and_is_free_at_12(game, ysolde, ogre, dice, costs):
    learn(ysolde, "empowered-magic", "greater-empowered-magic")
    cast(ysolde, "magic-missile", dice, ogre)
    ysolde.answer("empowered-magic", picks="effect")
    one_tap(ysolde, "damage", 1, 2)
    assert (hp_of(game, ogre), "What does the spell cost?" in ysolde.waiting) == (40 - 5, costs)


@pytest.mark.parametrize("how", ["answer", "dismiss"])
def test_a_spell_that_is_not_empowered_is_still_cast(ysolde, ogre, how):
    learn(ysolde, "empowered-magic")
    cast(ysolde, "magic-missile", 10, ogre)
    ysolde.do(how, {"picks": "plain"}, prompt=ysolde.prompt("empowered-magic").id)
    assert ysolde.waiting == ["Choose your spells", "Damage to Ogre"]


def test_one_bless_on_two_is_one_penalty(osric, brann, ysolde):
    learn(osric, "empower")
    cast(osric, "bless", 10, brann)
    osric.answer("empower", picks="targets")
    osric.answer("second-target", second=ysolde.id)
    assert (in_force(osric), osric["upkeep"], ysolde["blessed"]) == (
        ["Bless on Brann and Ysolde"],
        1,
        True,
    )
    end(osric, "bless")
    assert not (brann["blessed"] or ysolde["blessed"])


def test_a_cure_lands_with_the_healers_moves(osric, brann):
    learn(osric, "devoted-healer", "invigorate", level=9)
    brann.set(hp=1)
    osric.set(hp=1)
    cast(osric, "cure-light-wounds", 10, brann)
    cast(osric, "cure-light-wounds", 10, osric)
    assert 1 + 9 + 1 <= brann["hp"] <= 1 + 9 + 8
    assert (2 <= osric["hp"] <= 1 + 8, brann["damage-forward"]) == (True, 2)


def test_a_cure_for_someone_with_no_sheet_is_still_rolled(osric):
    assert cast(osric, "cure-light-wounds").chosen[-1].startswith("Someone heals ")


def test_martyr_counts_on_the_next_spell_alone(game, osric, ogre):
    learn(osric, "penitent", "martyr", level=7)
    prepare(osric, "harm")
    osric.roll("martyr")
    assert 21 - 4 <= osric["hp"] <= 21 - 1
    for total, hp in [(13, 40 - 2 - 7), (12, 31 - 2)]:
        assert cast(osric, "harm", 10, ogre).total == total
        one_tap(osric, "damage", 1, 1)
        assert hp_of(game, ogre) == hp


def test_magic_weapon_adds_to_blows(osric, ogre):
    prepare(osric, "magic-weapon")
    cast(osric, "magic-weapon")
    osric.roll("hack-and-slash", "4 3", target=ogre.id)
    assert asked(osric, "damage").button == "Roll d6 + d4"


def test_a_spell_cast_in_private_is_kept_from_the_others(game, ysolde, brann):
    ysolde.do(
        "roll",
        {"spell": "unseen-servant", "dice": "10", "to": "mc"},
        character=ysolde.id,
        move="cast-wizard",
    )
    key = next(iter(ysolde.sheet.spells_lasting))
    seen = [View(Reading(game.snapshot), each.seat).table for each in (game.mc, brann)]
    assert [list(table.get(Character, ysolde.id).spells_lasting) for table in seen] == [[key], []]
