"""Weapons and armor are in one list, wherever they came from."""

import pytest

from rules.engine.combat import arsenal
from tests.rules.helpers import add_item, deal, fire


def weapons(person):
    return [(source.name, source.summary) for source in arsenal.of(person.profile).weapons]


def armor(person):
    return [(piece.name, piece.value, piece.idle) for piece in arsenal.of(person.profile).armor]


def test_a_suits_weapon_stands_beside_bombardment_with_its_tags_in_words(game, charged, mc):
    charged.set(bombardment=True)
    assert sorted(weapons(charged)) == [
        ("Bombardment", "8 harm, far, area, messy"),
        ("Magnefusion projector", "6 harm, far, ignores vehicle armor"),
    ]
    assert armor(charged) == [("Walkingsuit", 2, "")]
    fire(charged)
    assert "ignores-" not in game.said + repr(mc.question("answer", prompt=mc.prompt().id))


def test_a_tag_works_when_typed_as_it_reads(game):
    car = game.threat("Car", "vehicle", armor=2)
    deal(game, car, harm=3, tags="Ignores vehicle armor, loud")
    assert game.track(car) == 3


@pytest.mark.parametrize("group", ["gear", "weapons"])
def test_typed_gear_is_a_weapon_if_it_names_one_or_states_its_harm(rook, group):
    add_item(rook, group, "a MAGNUM")
    add_item(rook, group, "Pipe gun (3-harm close loud)")
    add_item(rook, group, "Bat", text="2 harm, hand")
    add_item(rook, "gear", "Salve that heals 1 harm", text="Heals 1 harm")
    assert [summary for _, summary in weapons(rook)] == [
        "3 harm, close, reload, loud",
        "3 harm, close, loud",
        "2 harm, hand",
    ]


def test_armor_says_what_counts_and_what_does_not(game):
    hocus = game.player("Want", "hocus", moves=["divine-protection", "frenzy"])
    assert armor(hocus) == [("Divine protection", 1, "")]
    add_item(hocus, "gear", "Riot gear (2-armor)")
    assert armor(hocus)[0] == ("Riot gear (2-armor)", 2, "not worn")
    hocus.set(armor=2)
    assert armor(hocus) == [
        ("Riot gear (2-armor)", 2, ""),
        ("Divine protection", 1, "does not add"),
    ]
    assert arsenal.of(hocus.profile).total == 2


def test_a_second_playbooks_light_armor_is_listed_and_lowers_nothing(game):
    rook = game.player("Rook", "gunlugger")
    gear = next(key for key in game.table.rules.playbooks["chopper"].kits if "gear" in key)
    rook.do("add-kit", {"kit": gear}, character=rook.id)
    rook.answer("kit", armor="light")
    assert [piece[1:] for piece in armor(rook)] == [(2, ""), (1, "does not add")]
    assert rook["armor"] == 2
