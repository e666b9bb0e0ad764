"""The dead and the destroyed do not fight."""

import pytest

from rules.engine.state.pieces import Walkingsuit
from tests.rules.helpers import asked, deal, fighter, fire, refused, start_battle, tick


def keys(question, name):
    return [option.key for f in question.fields if f.name == name for option in f.options]


def suited(game, name="Luis"):
    """An NPC in an assault suit, whose weapon is the 5-harm biodisruption projector."""
    npc = game.threat(name)
    game.mc.do("give-suit", holder=npc.id)
    return npc, game.table.of(Walkingsuit, npc.id)[0]


def kill(game, person):
    deal(game, person, harm=9, tags="ap")
    person.do("dismiss", prompt=person.prompt("debility").id)


@pytest.mark.parametrize(("form", "harm"), [("npc", 4), ("threat", 4), ("gang", 5), ("vehicle", 4)])
def test_the_fire_on_offer_comes_from_those_still_standing(game, rook, mc, form, harm):
    sniper = game.threat("Sniper", form, harm=5)
    gang = game.threat("Raiders", "gang", harm=3, size=1)
    start_battle(game, 3, [sniper, gang])
    mc.do("mark", holder=sniper.id, track="damage", to=harm - 1)
    tick(game)
    assert keys(asked(mc), "enemy") == [sniper.id, gang.id]
    mc.do("mark", holder=sniper.id, track="damage", to=harm)
    assert keys(asked(mc), "enemy") == [gang.id]
    assert sniper.id not in keys(mc.question("deal-harm"), "source")
    with refused("out-of-action"):
        mc.do("answer", {"enemy": sniper.id, "was:enemy": sniper.id}, prompt=mc.prompt().id)
    mc.answer()
    assert rook["harm"] == 3 + 1


def test_no_fire_comes_once_every_enemy_is_out(game, rook, mc):
    sniper = game.threat("Sniper", harm=5)
    start_battle(game, 3, [sniper])
    tick(game)
    deal(game, sniper, harm=5)
    mc.answer("fire")
    tick(game)
    assert (rook["harm"], mc.waiting) == (0, [])
    assert "no fire comes" in game.said


def test_the_dead_take_no_fire_and_are_on_no_list(game, rook, marlow, mc):
    corpse, car = game.threat("Corpse", harm=2), game.threat("Car", "vehicle")
    start_battle(game, 0, [corpse, car])
    tick(game)
    deal(game, corpse, harm=5)
    kill(game, rook)
    assert keys(asked(mc, "fire"), "hit") == [marlow.id]
    dealing = mc.question("deal-harm", {"targets": car.id, "harm": 3})
    assert keys(dealing, "targets") == [marlow.id, car.id]
    assert keys(dealing, f"inside:{car.id}") == [marlow.id]
    assert keys(dealing, "dealer") == ["", marlow.id]
    sides = mc.question("edit-battle")
    assert keys(sides, "party") + keys(sides, "enemies") == [marlow.id, car.id]
    with refused("out-of-action"):
        mc.do("set-position", {"stance": "down"}, character=rook.id)


def test_editing_a_battle_leaves_the_fallen_in_it_in_case_they_get_up(game, rook, marlow, mc):
    start_battle(game)
    deal(game, rook, harm=7)
    mc.do("edit-battle", {"name": "The ford", "party": marlow.id})
    rook.answer(debility="broken")
    assert fighter(rook)


def test_someone_at_twelve_does_not_attack_and_is_hit_only_if_the_mc_says(game, charged, rook, mc):
    charged.set(harm=6)
    with refused("down"):
        fire(charged)
    start_battle(game)
    tick(game)
    hit = asked(mc).fields[0]
    assert ([option.key for option in hit.options], hit.value) == ([charged.id, rook.id], [rook.id])


def test_a_shot_still_lands_when_the_answering_one_kills_whoever_fired_it(game, charged, mc):
    npc = game.threat("Dremmer")
    fire(charged)
    kill(game, charged)
    mc.answer("attack", targets=npc.id)
    assert game.track(npc) == 6
    with refused("dead"):
        fire(charged)


def test_an_npcs_suit_marks_ammo_for_a_ticks_fire_until_it_has_none(game, rook, marlow, mc):
    npc, suit = suited(game)
    start_battle(game, 2, [npc])
    mc.do("mark", holder=suit.id, track="ammo", to=4)
    # Incidental fire is not its weapon's. A concentrated shot costs 1, whomever it hits or misses.
    for hit, ammo in [([], 4), ([rook.id, marlow.id], 5), ([], 6)]:
        tick(game)
        mc.answer("fire", hit=hit)
        assert game.track(suit, "ammo") == ammo
    tick(game)
    assert (rook["harm"], keys(asked(mc, "fire"), "enemy")) == (5, [])


def test_an_npcs_suit_stops_at_breakdown_or_with_its_pilot(game, mc):
    for part, track in [(1, "damage"), (0, "damage"), (1, "ammo")]:
        enemy = suited(game, f"Luis {part} {track}")
        gun = f"{enemy[0].id}/biodisruption"
        assert gun in keys(mc.question("deal-harm"), "source")
        mc.do("mark", holder=enemy[part].id, track=track, to=4 if track == "damage" else 6)
        assert gun not in keys(mc.question("deal-harm"), "source")


@pytest.mark.parametrize(("playbook", "kit"), [("driver", "car"), ("chopper", "gang")])
def test_a_wrecked_car_or_a_gang_with_few_survivors_is_no_weapon(game, mc, playbook, kit):
    person = game.player("Dog", playbook)
    gear = person.kit(kit)
    mc.do("mark", holder=gear.id, track="damage", to=5)
    assert f"{person.id}/{gear.id}" not in keys(mc.question("deal-harm"), "source")
    with refused("out-of-action"):
        person.do("attack", character=person.id, weapon=f"{person.id}/{gear.id}")


def test_a_wrecked_car_adds_nothing_to_its_drivers_rolls(game, mc):
    driver = game.player("Dog", "driver")
    assert driver["horsepower"] == 2
    mc.do("mark", holder=driver.kit("car").id, track="damage", to=5)
    assert driver["horsepower"] == 0


def test_a_warlord_written_as_a_threat_is_harmed_as_one_person_or_as_a_gang(game, rook):
    warlord = game.threat("Dremmer", "threat", harm=3, armor=1)
    mob = game.threat("The mob", "threat", size=2)
    deal(game, warlord, mob, harm=3)
    assert "Dremmer: 3 harm − 1 armor = 2; wounded" in game.said
    assert "The mob: 3 harm − 2 for size = 1; a few hurt" in game.said
    deal(game, rook, source=warlord.id)
    assert rook["harm"] == 3


@pytest.mark.parametrize(
    ("playbook", "kit", "move"),
    [("chopper", "gang", "pack-alpha"), ("hardholder", "holding", "leadership")],
)
def test_a_gang_that_is_out_of_action_takes_no_orders(game, playbook, kit, move):
    ash = game.player("Ash", playbook)
    game.mc.do("mark", holder=ash.kit(kit).id, track="damage", to=4)
    assert ash.roll(move, 10).grade == "strong"
    game.mc.do("mark", holder=ash.kit(kit).id, track="damage", to=5)
    with refused("out-of-action"):
        ash.roll(move, 10)
