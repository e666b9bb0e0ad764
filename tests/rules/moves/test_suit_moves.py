from rules.engine.belongings import suits
from rules.engine.state.pieces import Walkingsuit
from tests.rules.helpers import deal, fire, offered, refused, resupply


def mode(person):
    return suits.mode(person.profile).name


def shut_down(person):
    person.game.mc.do("roll", character=person.id, move="call-shutdown")


def test_charging_up_rolls_power_and_marks_none_one_or_two(gabi):
    for dice, charge in [("4 4", 0), ("3 2", 1), ("1 3", 2)]:
        gabi.roll("charge-up", dice)
        assert (gabi["charge"], mode(gabi), gabi["experience"]) == (charge, "Charged up", 0)
        gabi.roll("cool-down")
        assert (gabi["charge"], mode(gabi)) == (charge, "Baseline")
        gabi.set(charge=0)


def test_a_pilot_without_calibration_charges_up_with_weird(rook, mc):
    mc.do("give-suit", holder=rook.id)
    roll = rook.roll("charge-up", "3 3")
    assert (roll.stat, roll.grade, rook["charge"]) == ("weird", "miss", 2)
    rook.roll("climb-out")
    assert rook.waiting == []


def test_an_action_that_fills_charge_resolves_and_then_the_suit_drops(charged):
    charged.set(charge=5)
    roll = charged.roll("force-an-entrance", "3 3")
    assert (roll.total, charged["charge"], mode(charged)) == (8, 6, "Baseline")
    with refused("needs-unmet", saying="in baseline"):
        fire(charged)
    with refused("needs-unmet", saying="Charge is at 12:00"):
        charged.roll("charge-up", 10)


def test_what_needs_charge_is_refused_in_baseline_with_a_way_to_charge_up(gabi):
    for move in ("cover-ground", "force-an-entrance"):
        with refused("needs-unmet", saying="in baseline") as caught:
            gabi.roll(move, 7)
    gabi.do("roll", {"dice": 10}, **caught.value.remedy.args)
    assert mode(gabi) == "Charged up"


def test_forcing_an_entrance_marks_charge_on_anything_but_a_strong_hit(charged):
    for dice, charge in [(8, 0), (5, 1), (4, 2)]:
        charged.roll("force-an-entrance", dice)
        assert charged["charge"] == charge
    assert "stuck" in charged.last_roll.text


def test_covering_ground_picks_three_two_or_one_and_costs_charge_unless_picked(charged):
    for dice, count in [(9, 3), (6, 2), (5, 1)]:
        charged.roll("cover-ground", dice)
        assert offered(charged) == (["no-charge", "fast", "quiet", "cover"], count)
    charged.answer(picks="no-charge")
    assert charged["charge"] == 0
    charged.answer(picks=["fast", "quiet"])
    assert charged["charge"] == 1


def test_hard_shutdown_keeps_two_benefits_and_stops_the_suit_until_cleared(charged, mc):
    charged.set(charge=2)
    shut_down(charged)
    charged.answer("hard-shutdown", dice="3 3")
    assert (charged.last_roll.total, offered(charged)) == (7, (["slows", "stable", "comms"], 2))
    charged.answer(picks=["slows", "stable"])
    mc.do("time-passes", {"amount": 2})
    assert (mode(charged), charged["deaf"]) == ("Hard shutdown", True)
    for move in ("charge-up", "cover-ground", "surveil"):
        with refused("needs-unmet", saying="hard shutdown until the MC"):
            charged.roll(move)
    mc.do("roll", character=charged.id, move="clear-shutdown")
    assert (mode(charged), charged["deaf"], charged["charge"]) == ("Baseline", False, 2)


def test_a_strong_shutdown_roll_keeps_everything_and_a_miss_keeps_one(db, gabi, mc):
    shut_down(gabi)
    gabi.answer(dice=9)
    assert (gabi.waiting, gabi["deaf"]) == ([], False)
    gabi.undo()
    gabi.answer(dice=2)
    assert offered(gabi)[1] == 1
    mc.do("roll", character=gabi.id, move="clear-shutdown")
    gabi.answer(picks="slows")
    assert not gabi["deaf"]


def test_only_the_mc_calls_and_clears_a_shutdown(gabi):
    for move in ("call-shutdown", "clear-shutdown"):
        with refused("mc-only"):
            gabi.roll(move)


def test_six_shots_empty_the_suit_until_an_ammo_resupply(charged):
    for _ in range(6):
        fire(charged)
    assert (charged["ammo"], charged["charge"]) == (6, 0)
    with refused("needs-unmet", saying="Ammo is at 12:00"):
        fire(charged)
    resupply(charged, "ammo")
    assert charged["ammo"] == 0


def test_a_suit_stops_working_at_breakdown(charged):
    charged.set(damage=3)
    assert mode(charged) == "Charged up"
    charged.set(damage=4)
    assert (mode(charged), charged["charged"]) == ("Broken down", False)
    with refused("needs-unmet", saying="too damaged"):
        charged.roll("charge-up", 10)


def test_leaving_the_suit_on_earth_rolls_psi_harm_without_hunger(gabi, mc):
    gabi.set(hunger=2)
    gabi.roll("climb-out")
    gabi.answer("suffer-psi-harm", dice="3 3")
    assert (gabi.last_roll.total, gabi["harm"], len(offered(mc)[0])) == (7, 0, 5)
    with refused("needs-unmet", saying="not in the suit"):
        gabi.roll("charge-up", 10)


def test_high_psi_harm_can_bring_two_troubles_and_low_brings_none(gabi, mc):
    for dice in (5, 9):
        assert mc.waiting == []
        gabi.set(aboard=True)
        gabi.roll("climb-out")
        gabi.answer(dice=dice)
    mc.answer(picks="two")
    assert offered(mc)[1] == 2


def test_psi_harm_spares_her_off_earth_but_not_when_the_suit_is_taken(gabi, mc):
    gabi.set(off_earth=True)
    gabi.roll("climb-out")
    assert gabi.waiting == []
    gabi.set(off_earth=False, aboard=True)
    mc.do("remove-suit", suit=gabi.suit.id)
    assert gabi.waiting == ["Roll: Suffer Ψ-harm"]


def test_an_npc_can_be_given_a_suit_and_fires_it_without_charging_up(game, rook, mc):
    npc = game.threat("Luis")
    mc.do("give-suit", holder=npc.id)
    deal(game, rook, source=f"{npc.id}/biodisruption")
    assert (rook["harm"], game.track(game.table.of(Walkingsuit, npc.id)[0], "ammo")) == (5, 1)
    with refused("cannot-have-a-suit"):
        mc.do("give-suit", holder=game.threat("Flood", "countdown").id)
