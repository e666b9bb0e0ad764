"""Cars, bikes, weapons and worn armor."""

import pytest

from tests.playbooks.helpers import (
    adds,
    answer_everything,
    arms,
    deal,
    kit_keys,
    learn,
    numbers,
    rebuild,
    step,
    tags,
    what_if,
)
from tests.rules.helpers import refused

HEAVY = {"profile": "heavy", "frame": "van", "weaknesses": ["slow", "loud"]}


def profile_of(person, kit):
    found = numbers(person, kit)
    return tuple(found[key] for key in ("horsepower", "looks", "armor", "weakness"))


def test_a_car_has_one_of_four_profiles_and_as_many_tags_as_its_numbers(game):
    ash = game.player("Ash", "driver")
    for key, profile in {
        "all-round": (2, 1, 1, 1),
        "flashy": (2, 2, 0, 1),
        "handsome": (1, 2, 1, 1),
        "heavy": (2, 1, 2, 2),
    }.items():
        picks = {
            "strengths": ["fast", "rugged"][: profile[0]],
            "looks": ["sleek", "gaudy"][: profile[1]],
            "weaknesses": ["slow", "loud"][: profile[3]],
        }
        rebuild(ash, "car", profile=key, **picks)
        assert profile_of(ash, "car") == profile
    with refused("wrong-count"):
        rebuild(ash, "car", weaknesses=["slow"])


def test_a_driver_behind_the_wheel_adds_the_cars_numbers(game, rook):
    ash = game.player("Ash", "driver", moves="weather-eye", **HEAVY)
    assert adds(ash, "act-under-fire") == 0
    ash.set(driving=True)
    sums = {"act-under-fire": 0 + 2, "go-aggro": -1 + 2, "seize-by-force": -1 + 2}
    sums |= {"seduce-or-manipulate": 1 + 1, "read-a-sitch": 2}
    assert {move: adds(ash, move) for move in sums} == sums
    theirs, mine = rook.roll("act-under-fire", "7"), ash.roll("act-under-fire", "7")
    assert [adds(ash, move, on=theirs.id) for move in ("help", "interfere")] == [2, 2]
    assert [adds(rook, move, on=mine.id) for move in ("help", "interfere")] == [0, 2]


def test_only_the_vehicle_that_is_driven_counts(game):
    ash = game.player("Ash", "chopper")
    assert profile_of(ash, "bike") == (1, 1, 1, 1)
    learn(ash, "a-no-shit-driver", "collector")
    answer_everything(game)
    assert kit_keys(ash).count("car") == 2
    ash.set(driving=True)
    assert adds(ash, "act-under-fire") == 1 + 1
    ash.roll("take-the-wheel")
    ash.answer("vehicle", vehicle=ash.kit("car").id)
    assert adds(ash, "act-under-fire") == 1 + 2


def test_a_car_does_not_change_a_walkingsuits_power(game, gabi):
    learn(gabi, "a-no-shit-driver")
    gabi.answer("kit", profile="handsome", strengths="fast", looks=["sleek", "gaudy"])
    gabi.set(driving=True)
    assert (adds(gabi, "charge-up"), adds(gabi, "act-under-fire")) == (2, 2 + 1)


def test_a_car_takes_harm_less_its_armor_and_some_reaches_its_driver(game):
    ash = game.player("Ash", "driver", **HEAVY)
    car = ash.kit("car")
    deal(game, car, 5, **{f"inside:{car.id}": ash.id})
    assert (car.name, game.track(car), ash["harm"]) == ("Van", 3, 2)


@pytest.mark.parametrize(("guns", "harm"), [("machine-guns", 3), ("grenade-launchers", 4)])
def test_a_tank_has_one_more_armor_and_mounted_guns(game, rook, guns, harm):
    ash = game.player("Ash", "driver", moves="my-other-car-is-a-tank", guns=guns, **HEAVY)
    assert profile_of(ash, "tank") == (2, 1, 3, 2)
    deal(game, rook, by=ash, using="Tank")
    assert rook["harm"] == harm


def test_a_custom_weapon_is_a_base_and_two_options(game):
    ash = game.player("Ash", "battlebabe")
    assert kit_keys(ash).count("custom-weapon") == 2
    for base, options, harm, expected in [
        ("shotgun", ["big", "semiautomatic"], 4, "gun close messy"),
        ("rifle", ["silenced", "ap-ammo"], 2, "gun far reload ap"),
        ("chain", ["spikes", "hidden"], 2, "hand area infinite"),
        ("haft", ["heavy-blade"], 3, "hand"),
    ]:
        rebuild(ash, "custom-weapon", base=base, options=options)
        assert arms(ash) == {f"Custom {base}": harm, "Custom handgun (2)": 2}
        assert tags(ash, "custom-weapon") == set(expected.split())


def test_options_that_do_not_fit_a_custom_weapon_are_refused(game):
    ash = game.player("Ash", "battlebabe")
    with refused("wrong-count"):
        rebuild(ash, "custom-weapon", base="haft", options=["long-blade", "spikes"])
    with refused("bad-combination"):
        rebuild(ash, "custom-weapon", base="haft", options=["silenced", "spikes"])


def test_a_name_that_the_player_gave_a_weapon_stays(game):
    ash = game.player("Ash", "battlebabe")
    rebuild(ash, "custom-weapon", **{":name": "Goodnight"})
    rebuild(ash, "custom-weapon", base="shotgun")
    assert arms(ash)["Goodnight"] == 3


def test_a_gunlugger_starts_with_four_weapons_and_two_armor(game):
    ash = game.player("Ash", "gunlugger")
    assert arms(ash) == {"Assault rifle": 3, "Hunting rifle": 2, "Shotgun": 3, "9mm": 2}
    deal(game, ash, 3)
    assert ash["harm"] == 1


def test_the_armor_that_is_picked_is_the_armor_that_is_worn(game):
    ash = game.player("Ash", "battlebabe", armor="serious")
    for pick, armor in [("serious", 2), ("light", 1), ("none", 0)]:
        rebuild(ash, "battlebabe-gear", armor=pick)
        assert ash["armor"] == armor


def back_to(person, wanted):
    while person.sheet.step != wanted:
        person.do("create-back", character=person.id, step=person.sheet.step)


def test_going_back_in_creation_takes_away_what_the_old_answer_gave(game):
    ash = game.join("Ash")
    for _ in range(4):
        step(ash, playbook="driver", name="Ash", moves="collector")
    assert kit_keys(ash).count("car") == 3
    with what_if(game):
        back_to(ash, "moves")
        ash.create(moves="daredevil")
        assert kit_keys(ash) == ["car", "driver-gear"]
    back_to(ash, "playbook")
    ash.create(playbook="hocus")
    assert (kit_keys(ash), ash.waiting) == (["followers"], [])


def test_two_custom_weapons_of_one_base_have_different_names(game):
    assert set(arms(game.player("Ash", "battlebabe"))) == {"Custom handgun", "Custom handgun (2)"}


def test_harm_to_a_car_presets_its_owner_inside_until_the_mc_unticks_them(game):
    ash = game.player("Ash", "driver")
    car = ash.kit("car").id
    blow = {"targets": [car], "harm": 3, "tags": "ap"}
    asking = game.mc.question("deal-harm", blow)
    assert next(f.value for f in asking.fields if f.name == f"inside:{car}") == [ash.id]
    assert any(line.startswith("Inside, Ash") for line in asking.preview)
    game.mc.do("deal-harm", blow | {f"through:{car}": ""})
    assert ash["harm"] == 0
