from rules.engine.state.pieces import Kit, Walkingsuit
from tests.rules.helpers import add_item, asked, deal, fire, preview, refit, refused


def enemy_gun(game, system):
    """The source key of an NPC's suit weapon."""
    npc = game.threat("Luis")
    game.mc.do("give-suit", holder=npc.id)
    game.mc.do("refit-suit", {"systems": system}, suit=game.table.of(Walkingsuit, npc.id)[0].id)
    return f"{npc.id}/{system}"


def test_an_rpg_breaks_the_suit_down_and_the_mc_decides_what_reaches_her(db, game, gabi, mc):
    shown = preview(game, gabi.suit, source="rpg")
    assert "6 harm − 2 armor = 4; 10:00, breakdown; up to 3 may blow through" in shown
    assert gabi["damage"] == 0
    deal(game, gabi.suit, source="rpg")
    assert (gabi["damage"], gabi["harm"], gabi.waiting) == (4, 3, ["Roll: Suffer harm"])
    mc.undo()
    deal(game, gabi.suit, source="rpg", **{f"through:{gabi.suit.id}": 0})
    assert (gabi["damage"], gabi["harm"], gabi.waiting) == (4, 0, [])


def test_magnefusion_destroys_a_suit_unless_its_armor_is_point_hardened(db, game, gabi, mc):
    gun = enemy_gun(game, "magnefusion")
    assert "destroyed; up to 6 may blow through" in preview(game, gabi.suit, source=gun)
    deal(game, gabi.suit, source=gun)
    assert (gabi["damage"], gabi["harm"]) == (6, 6)
    mc.undo()
    refit(gabi, "point-hardened")
    deal(game, gabi.suit, source=gun)
    assert gabi["damage"] == 4


def test_magnefusion_does_not_ignore_a_persons_armor(game, rook):
    rook.set(armor=2)
    deal(game, rook, source=enemy_gun(game, "magnefusion"))
    assert rook["harm"] == 4


def test_damage_adds_up_while_blow_through_follows_each_hit(game, gabi):
    for damage, state in [(1, "3:00, cosmetic"), (2, "6:00, functional")]:
        assert f"{state}; up to 0 may" in preview(game, gabi.suit, harm=3)
        deal(game, gabi.suit, harm=3)
        assert (gabi["damage"], gabi["harm"]) == (damage, 0)


def test_a_setting_makes_blow_through_follow_the_total(game, gabi, mc):
    mc.do("setting", key="total-blow-through", on=True)
    gabi.set(damage=2)
    assert "serious; up to 2 may" in preview(game, gabi.suit, harm=3)


def test_a_wreck_lets_through_all_that_passes_its_armor(game, gabi):
    gabi.set(damage=5)
    assert "up to 2 may" in preview(game, gabi.suit, harm=4)


def test_a_resonator_leaves_the_suit_whole_and_hits_the_pilot(game, gabi):
    deal(game, gabi.suit, source=enemy_gun(game, "resonator"))
    assert (gabi["damage"], gabi["harm"]) == (0, 3)


def test_each_rider_takes_a_resonators_harm_less_their_own_armor(game, rook, marlow):
    gun, car = enemy_gun(game, "resonator"), game.threat("Car", "vehicle", armor=2)
    rook.set(armor=1)
    deal(game, car, source=gun, **{f"inside:{car.id}": [rook.id, marlow.id]})
    assert (game.track(car), rook["harm"], marlow["harm"]) == (0, 2, 3)


def test_the_vehicle_table(game):
    car = game.threat("Car", "vehicle")
    table = [("cosmetic", 0), ("functional", 1), ("serious", 2), ("breakdown", 3), ("destroyed", 5)]
    for harm, (state, through) in enumerate(table, 1):
        assert f"{state}; up to {through} may" in preview(game, car, harm=harm)


def test_a_building_takes_each_hit_alone(game):
    shed = game.threat("Shed", "building")
    hits = [(3, "; cosmetic", 0)] * 3 + [(4, "severe cosmetic", 2), (5, "severe cosmetic", 2)]
    hits += [(6, "severe cosmetic", 2), (8, "structural", 4), (9, "destroyed", 9)]
    for harm, state, through in hits:
        assert f"{state}; up to {through} may" in preview(game, shed, harm=harm)
        deal(game, shed, harm=harm)
        assert game.track(shed) == harm


def test_a_second_structural_hit_asks_the_mc_about_collapse(game, rook, mc):
    shed = game.threat("Shed", "building")
    deal(game, shed, harm=7, **{f"inside:{shed.id}": rook.id})
    assert (rook["harm"], mc.waiting) == (4, [])
    deal(game, shed, harm=8)
    assert mc.prompt("notice")


def test_one_shot_at_two_targets_marks_one_ammo_in_all(game, charged, mc):
    gang, car = game.threat("Raiders", "gang", armor=1), game.threat("Car", "vehicle", armor=2)
    fire(charged)
    assert "6 harm" in asked(mc).fields[0].options[0].name
    mc.answer("attack", targets=[gang.id, car.id])
    assert (charged["ammo"], game.track(gang), game.track(car)) == (1, 6 - 1 - 1, 6)


def test_the_mc_firing_a_suit_weapon_for_her_marks_ammo_and_needs_charge(game, gabi):
    npc = game.threat("Dremmer")
    with refused("needs-unmet", saying="in baseline"):
        deal(game, npc, source=f"{gabi.id}/magnefusion")
    gabi.set(charged=True)
    deal(game, npc, source=f"{gabi.id}/magnefusion")
    assert (gabi["ammo"], game.track(npc)) == (1, 6)


def test_an_attack_on_a_character_brings_hx_and_the_harm_move(rook, marlow, mc):
    knife = add_item(rook, "weapons", "Knife", number=2)
    rook.do("attack", character=rook.id, weapon=f"{rook.id}/{knife.id}")
    mc.answer("attack", targets=marlow.id)
    assert (marlow["harm"], marlow.hx(rook), marlow.waiting) == (2, 2, ["Roll: Suffer harm"])


def test_extra_harm_counts_against_every_target_of_one_attack(game, rook):
    one, two = game.threat("One"), game.threat("Two")
    rook.set(harm_forward=1)
    deal(game, one, two, harm=1, dealer=rook.id)
    assert (game.track(one), game.track(two), rook["harm-forward"]) == (2, 2, 0)


def test_each_step_of_gang_size_adds_or_takes_one_harm(game, rook):
    small = game.threat("Few", "gang", harm=2, size=1)
    large = game.threat("Many", "gang", harm=2, size=3)
    deal(game, rook, small, source=large.id)
    deal(game, large, source=small.id, harm=3)
    assert (rook["harm"], game.track(small), game.track(large)) == (5, 4, 1)


def test_npcs_and_gangs_have_their_own_tables(game):
    npc, gang = game.threat("Dremmer"), game.threat("Raiders", "gang")
    assert preview(game, npc, gang, harm=2).splitlines() == [
        "Dremmer: 2 harm; wounded",
        "Raiders: 2 harm − 1 for size = 1; a few hurt",
    ]


def test_a_characters_bike_takes_harm_as_a_vehicle(game):
    chopper = game.player("Dog", "chopper")
    bike = next(gear for gear in game.table.of(Kit, chopper.id) if "bike" in gear.kit)
    deal(game, bike, harm=2, tags="ap")
    assert "6:00, functional" in game.said


def test_a_suited_pilot_is_offered_as_her_suit_first(game, gabi, mc):
    def targets():
        field = next(f for f in mc.question("deal-harm").fields if f.name == "targets")
        return [option.key for option in field.options]

    assert targets() == [gabi.suit.id, gabi.id]
    gabi.set(aboard=False)
    assert targets() == [gabi.id, gabi.suit.id]


def test_the_six_large_scale_weapons_and_their_tags_explain_themselves(game, rook, mc):
    weapons = {
        "50cal-mg": (5, "far area messy braced"),
        "50cal-sniper": (5, "far loud braced"),
        "rpg": (6, "far area messy"),
        "anti-tank-missile": (7, "far loud av"),
        "light-mortar": (7, "far reload area messy braced"),
        "heavy-mortar": (8, "far reload area emplaced"),
    }
    rook.set(armor=2)
    for key, (harm, tags) in weapons.items():
        assert f"{harm} harm − 2 armor" in preview(game, rook, source=key)
        given = mc.question("deal-harm", {"source": key}).given
        assert [line.partition(":")[0] for line in given] == tags.split()[1:]


def test_harm_needs_a_source_and_a_target(game, rook):
    with refused("needs-answer"):
        deal(game, rook)
    with refused("needs-answer"):
        deal(game, harm=2)
