"""Harm goes through every layer, lands once, and does what its preview said."""

import pytest

from rules.engine.combat import casualties
from tests.rules.helpers import deal, fire, fresh, preview, refused

ONE_OF_EACH = ["Take a debility instead?", "Roll: Suffer harm"]


@pytest.fixture
def driver(game):
    """No armor, and a car with 1."""
    return game.player("Dog", "driver")


def inside(shelter, *them):
    return {f"inside:{shelter.id}": [each.id for each in them]}


def test_harm_goes_through_a_building_and_then_through_a_suit(db, game, gabi, mc):
    shed = game.threat("Shed", "building")
    asked = mc.question("deal-harm", {"targets": shed.id, "harm": 10, **inside(shed, gabi)})
    assert f"through:{gabi.suit.id}" in [field.name for field in asked.fields]
    assert asked.preview[1:] == [
        "Inside, Gabi's suit: 10 harm − 2 armor = 8; 12:00, destroyed; up to 8 may blow through",
        "Inside, Gabi: 8 harm; past 12:00, dead for good",
    ]
    deal(game, shed, harm=10, **inside(shed, gabi))
    assert (gabi["damage"], gabi["harm"], gabi["dead"]) == (6, 6, True)
    mc.undo()
    deal(game, shed, harm=10, **inside(shed, gabi), **{f"through:{gabi.suit.id}": 2})
    assert (gabi["damage"], gabi["harm"]) == (6, 2)


def test_a_car_in_a_garage_passes_harm_on_to_its_driver(game, driver):
    garage, car = game.threat("Garage", "building"), driver.kit("car")
    deal(game, garage, harm=7, **inside(garage, car))
    assert (game.track(car), driver["harm"]) == (4 - 1, 2)


def test_harm_that_reaches_someone_by_two_ways_is_one_blow(game, driver):
    car = driver.kit("car")
    answers = {"harm": 4, **inside(car, driver)}
    shown = preview(game, driver, car, **answers).splitlines()
    assert shown[1:] == ["Dog: 4 harm + 2 harm blown through = 6; 12:00, dead, but can be revived"]
    deal(game, driver, car, **answers)
    assert (driver["harm"], driver.waiting) == (6, ONE_OF_EACH)
    assert driver.prompt("suffer-harm").scene["numbers"]["taken"] == 6
    driver.answer("debility", debility="broken")
    assert driver["harm"] == 3


def test_a_pilot_hit_directly_and_through_her_suit_rolls_once(game, gabi):
    deal(game, gabi, gabi.suit, harm=4)
    assert (gabi["damage"], gabi["harm"], gabi.waiting) == (2, 4 + 1, ONE_OF_EACH)


def test_a_driver_is_only_in_the_car_that_he_drives(game, driver):
    driver.do("add-kit", {"kit": "car"}, character=driver.id)
    deal(game, *[gear for gear in driver.profile.kits if gear.kit == "car"], harm=3)
    assert driver["harm"] == 1


def test_the_preview_says_what_would_stop_the_shot(game, gabi):
    npc = game.threat("Dremmer")
    assert preview(game, npc, source=f"{gabi.id}/magnefusion").splitlines() == [
        "The suit is in baseline. Charge it up first.",
        "Dremmer: 6 harm; dead",
    ]


def test_dealing_a_waiting_attacks_harm_by_the_form_settles_it(game, charged, mc):
    npc = game.threat("Dremmer")
    fire(charged)
    deal(game, npc, source=f"{charged.id}/magnefusion")
    assert (charged["ammo"], game.track(npc), mc.waiting) == (1, 6, [])


def test_less_harm_is_kept_until_a_blow_would_have_hurt(game, rook):
    rook.set(armor=1, harm_shrugged=1)
    deal(game, rook, harm=1)
    deal(game, rook, harm=3, tags="s-harm")
    assert rook["harm-shrugged"] == 1
    car = game.threat("Car", "vehicle")
    deal(game, car, harm=4, **inside(car, rook))
    assert (rook["harm"], rook["harm-shrugged"]) == (3 - 1 - 1, 0)


def test_extra_harm_is_not_spent_on_a_stun(game, rook):
    rook.set(harm_forward=1)
    deal(game, game.threat("Dremmer"), harm=0, tags="s-harm", dealer=rook.id)
    assert rook["harm-forward"] == 1


@pytest.mark.parametrize("first", [0, 1])
def test_debilities_for_two_blows_stop_at_nine_in_either_order(game, rook, first):
    deal(game, rook, harm=4, skip="yes")
    deal(game, rook, harm=2, skip="yes")
    rook.do("answer", {"debility": "broken"}, prompt=rook.prompts()[first].id)
    rook.answer(debility="crippled")
    assert rook["harm"] == 3


def test_an_offer_of_a_debility_goes_when_it_would_no_longer_help(game, rook):
    deal(game, rook, harm=4, skip="yes")
    rook.set(harm=3)
    assert rook.waiting == []
    deal(game, rook, harm=1, skip="yes")
    deal(game, rook, harm=5)
    rook.answer(debility="broken")
    assert (rook["harm"], rook["dead"], rook.waiting) == (4, False, [])


def test_ticking_a_debility_on_the_sheet_takes_the_offer(game, rook):
    deal(game, rook, harm=5, skip="yes")
    rook.set(broken=True)
    assert (rook["harm"], rook["sharp"], rook.waiting) == (3, -1, [])


def test_undoing_a_buildings_worst_hit_leaves_the_later_one(db, game, mc):
    shed = game.threat("Shed", "building")
    hits = []
    for harm in (8, 5):
        deal(game, shed, harm=harm)
        hits.append(game.last_live_entry)
    mc.undo(hits[0])
    assert "structural → severe cosmetic" in game.said
    assert casualties.harm_on(game.table, fresh(game, shed)) == 5
    mc.undo(hits[1])
    assert fresh(game, shed).tracks == {}


def test_mending_a_building_by_hand_mends_its_lesser_hits_too(game, mc):
    shed = game.threat("Shed", "building")
    deal(game, shed, harm=8)
    deal(game, shed, harm=5)
    mc.do("mark", holder=shed.id, track="damage", to=0)
    assert fresh(game, shed).tracks == {}


def test_harm_on_a_full_clock_is_not_lost_by_undoing_what_filled_it(db, game, rook, mc):
    for target in (game.threat("Car", "vehicle"), rook):
        deal(game, target, harm=6, skip="yes")
        filling = game.last_live_entry
        deal(game, target, harm=3)
        with refused("undo-blocked"):
            mc.undo(filling)
