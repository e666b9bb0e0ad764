"""What outlasts its moment: a fire list, an unanswered choice, a read, a shutdown."""

from tests.rules.helpers import (
    asked,
    deal,
    fighter,
    leftovers,
    overheard,
    refused,
    resupply,
    start_battle,
    tick,
)


def test_a_fire_list_keeps_its_enemies_after_the_battle_ends(game, rook, mc):
    start_battle(game, 3)
    mc.do("add-enemy", {"name": "Gun truck", "harm": 4, "size": "0"})
    tick(game)
    mc.do("end-battle")
    mc.answer("fire")
    assert rook["harm"] == 4 - rook["armor"]


def test_the_mc_alone_is_told_when_a_tick_skips_the_last_fire_list(db, game, rook, mc):
    start_battle(game)
    tick(game)
    tick(game)
    assert mc.waiting == ["Fire from 3:00 to 6:00"]
    assert "Skipped, with no harm dealt: Fire from 0:00 to 3:00" in overheard(game, mc)
    assert "Skipped" not in overheard(game, rook)


def test_a_roll_that_a_rule_forces_is_not_the_action_of_a_tick(game, gabi, mc):
    start_battle(game)
    mc.do("roll", character=gabi.id, move="call-shutdown")
    gabi.answer("hard-shutdown", dice="3 3")
    assert not fighter(gabi).acted
    assert gabi.waiting == ["Hard shutdown: what do you save?"]


def test_time_passing_says_why_a_shut_down_suit_does_not_recharge(db, game, gabi, mc):
    gabi.set(charge=3, shutdown=True)
    mc.do("time-passes", {"amount": 2, "unit": "hours"})
    assert gabi["charge"] == 3
    assert "Gabi's suit does not recharge" in overheard(game, gabi)


def test_a_resupply_with_nothing_to_erase_is_refused_and_kept(gabi):
    for option in ("ammo", "food", "repair"):
        with refused("option-refused", saying="waste the resupply"):
            resupply(gabi, option)
    assert gabi.waiting == ["Resupply"] * 3
    gabi.set(hunger=1)
    options = asked(gabi, "resupply").fields[-1].options
    assert [option.key for option in options if option.refusal] == ["ammo", "repair"]


def test_ending_a_game_session_names_what_it_clears_and_spares_harm(game, rook, mc):
    game.start_session()
    rook.roll("read-a-sitch", 9)
    rook.roll("read-a-sitch", 9)
    field = leftovers(game)
    assert (field.options[0].text, field.value) == (
        "Rook · Read a sitch: ask the MC ×2",
        ["prompts"],
    )
    deal(game, rook, harm=1, tags="ap")
    field = leftovers(game)
    assert "Rook · Roll: Suffer harm" in field.options[0].text
    assert field.value == []


def test_acting_on_a_read_is_offered_from_a_hit_until_the_game_session_ends(game, rook):
    def offered():
        return "acting on a read" in [m["name"] for m in rook.roll("act-under-fire", 7).modifiers]

    game.start_session()
    rook.roll("read-a-sitch", 2)
    assert not offered()
    rook.roll("read-a-sitch", 9)
    assert offered()
    game.end_session()
    assert not offered()
