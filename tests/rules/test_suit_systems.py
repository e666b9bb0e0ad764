from tests.rules.helpers import deal, fire, offered, refit, refused, resupply, start_battle, weapon

ASSAULT = ["heavy-armor", "pinpoint", "magnefusion", "improved-reactor"]


def numbers(person):
    return tuple(person.suit_numbers[key] for key in ("power", "agility", "armor"))


def jump(person):
    person.do("boost", roll=person.last_roll.id, boost="Jumpjets")


def test_an_assault_suit_adds_up_its_systems(game):
    gabi = game.dolphin(configuration="assault", systems=ASSAULT)
    assert gabi.suit.systems == ["comsuite", *ASSAULT]
    assert (numbers(gabi), weapon(gabi, "magnefusion").harm) == ((3, 1, 3), 7)
    assert len(game.table.rules.suit.systems) == 15


def test_a_suit_with_an_empty_slot_or_one_system_twice_is_refused(game):
    with refused("needs-answer"):
        game.dolphin("Bob", "assault", ASSAULT, slot1=[])
    with refused("not-on-offer"):
        game.dolphin("Gina", "assault", ASSAULT, slot1="jumpjets")
    with refused("picked-twice"):
        game.dolphin("Alan", "assault", ASSAULT, slot3="heavy-armor")


def test_ultra_light_armor_and_the_reactor_count_on_rolls(charged):
    assert numbers(charged) == (2, 1, 2)
    refit(charged, "ultra-light", "improved-reactor")
    assert charged.roll("cover-ground", 7).total == 9
    assert charged.roll("force-an-entrance", 7).total == 10


def test_jumpjets_after_the_dice_raise_the_tier_and_always_mark_charge(charged):
    assert (charged.roll("cover-ground", "4 3").total, offered(charged)[1]) == (8, 2)
    jump(charged)
    assert (charged.last_roll.total, offered(charged)[1], len(charged.waiting)) == (10, 3, 1)
    charged.answer(picks=["no-charge", "fast", "quiet"])
    assert charged["charge"] == 1


def test_jumpjets_work_before_the_dice_too_but_once_a_roll(charged):
    roll = charged.roll("force-an-entrance", 6, boosts="Jumpjets")
    assert (roll.total, charged["charge"]) == (10, 1)
    with refused("one-to-a-roll"):
        jump(charged)


def test_jumpjets_still_lift_the_roll_that_drained_the_suit(charged):
    charged.set(charge=5)
    charged.roll("force-an-entrance", 6)
    jump(charged)
    assert (charged.last_roll.tier, charged["charge"], charged["charged"]) == ("10+", 6, False)


def test_jumpjets_on_any_other_roll_are_the_mcs_call(charged, mc):
    roll = charged.roll("act-under-fire", 4)
    with refused("mc-only"):
        jump(charged)
    mc.do("boost", roll=roll.id, boost="Jumpjets", anyway=1)
    assert (charged.last_roll.total, charged["charge"]) == (8, 1)


def test_target_recognition_adds_one_to_attack_and_battle_moves_while_charged(game, gabi, rook):
    refit(gabi, "target-recognition")
    assert gabi.roll("go-aggro", 7).total == 8
    gabi.set(charged=True)
    start_battle(game)
    totals = {"go-aggro": 9, "seize-by-force": 9, "maintain-position": 9, "stay-down": 10}
    for move, total in (totals | {"act-under-fire": 9}).items():
        assert gabi.roll(move, 7).total == total
    assert gabi.roll("covering-fire", 7, target=rook.id).total == 10
    assert gabi.roll("follow-through", 7, target="none").total == 10
    assert gabi.roll("go-aggro", 7, toggles=[]).total == 8


def test_pinpoint_adds_one_to_each_suit_weapon_and_not_to_bombardment(gabi):
    guns = ("biodisruption", "resonator", "magnefusion")
    refit(gabi, *guns)
    assert [weapon(gabi, gun).harm for gun in guns] == [5, 3, 6]
    refit(gabi, *guns, "pinpoint")
    resupply(gabi, "bombardment")
    assert [weapon(gabi, gun).harm for gun in (*guns, "bombardment")] == [6, 4, 7, 8]


def test_every_suit_weapon_marks_the_one_ammo_countdown(charged):
    guns = ("biodisruption", "resonator", "magnefusion")
    refit(charged, *guns)
    for gun in guns:
        fire(charged, gun)
    assert charged["ammo"] == 3


def test_stealth_is_a_toggle_worth_one_even_with_both_systems(gabi):
    refit(gabi, "adaptive-camo", "contact-deflective")
    assert gabi.roll("act-under-fire", 5).total == 7
    assert gabi.roll("act-under-fire", 5, toggles="stealth").total == 8


def test_each_stealth_system_puts_its_reminder_on_a_read_by_someone_else(gabi, rook):
    (note,) = rook.roll("read-a-sitch", 7).notes
    assert "sight" in note
    assert "Gabi" in note
    refit(gabi, "contact-deflective")
    (note,) = rook.roll("read-a-sitch", 7).notes
    assert "electronics" in note
    assert gabi.roll("read-a-sitch", 7).notes == rook.roll("read-a-person", 7).notes == []


def test_point_hardened_armor_counters_ap(game, gabi):
    deal(game, gabi.suit, harm=2, tags="AP")
    assert gabi["damage"] == 2
    refit(gabi, "point-hardened")
    deal(game, gabi.suit, harm=2, tags="AP")
    assert gabi["damage"] == 2


def test_parawings_need_charge_and_the_surveillance_array_does_not(game, gabi, mc):
    refit(gabi, "parawings", "surveillance")
    gabi.roll("surveil")
    assert mc.prompt("notice")
    with refused("needs-unmet", saying="in baseline"):
        gabi.roll("glide")
    gabi.set(charged=True)
    gabi.roll("glide")
    assert "in the air" in game.said
    assert gabi["charge"] == 0


def test_she_talks_with_humans_only_through_a_working_comsuite(gabi):
    def mute():
        profile = gabi.profile
        return any(profile.meets(reminder.when) for reminder in profile.playbook.reminders)

    assert not mute()
    gabi.set(aboard=False)
    assert mute()
    gabi.set(aboard=True)
    refit(gabi, "jumpjets")
    assert mute()
    gabi.set(talks=True)
    assert not mute()
