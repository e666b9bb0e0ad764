"""Eclipse Phase: Uncharted, but for wounds, Acquisition and advancement."""

import pytest

from tests.rules.helpers import add_item, asked, names, offered, overheard, refused, wounds

APPROACHES = {"cognition": 2, "intuition": 1, "coordination": 1, "somatics": 0, "savvy": 0}


def face(person, dice, **answers):
    return person.roll("face-adversity", dice, **{"approach": "savvy", **answers})


def get_involved(helper, roll, dice, way=None):
    helper.roll("get-involved", dice, on=roll.id, approach="savvy")
    if way:
        helper.answer("involvement", picks=way)


def test_creation_shares_out_the_array_unless_other_numbers_are_chosen(epu, ione, vesh):
    assert sorted(ione.sheet.stats.values()) == [-1, 0, 0, 1, 1, 2]
    assert sorted(vesh.sheet.stats.values()) == [0, 0, 0, 0, 0, 1]
    with refused("array-unused"):
        epu.player("Oru", "transhuman", willpower=2)


def test_this_game_has_nothing_of_the_other(epu, ione, vesh, gm):
    epu.start_session()
    epu.end_session()
    assert (epu.table.pieces()["hx"], ione.sheet.highlights, ione.waiting) == ({}, {}, [])
    with refused("not-in-this-game"):
        gm.do("give-suit", holder=ione.id)
    with refused("mc-only"):
        ione.do("time-passes")


def test_the_approach_picks_the_stat_and_only_the_gm_can_make_it_willpower(ione, vesh, gm):
    for approach, stat in APPROACHES.items():
        assert face(ione, 7, approach=approach).total == 7 + stat
        assert ione.roll("assessment", 5, approach=approach, subject="Vault").total == 5 + stat
        helping = ione.roll("get-involved", 2, on=face(vesh, 7).id, approach=approach)
        assert helping.total == 2 + stat
    with refused("not-on-offer"):
        face(ione, 7, approach="willpower")
    answers = {"dice": 7, "approach": "savvy", "stat": "willpower"}
    gm.do("roll", answers, character=ione.id, move="face-adversity")
    assert ione.last_roll.total == 6


def test_the_other_moves_each_roll_one_stat(ione):
    stats = {"access": "intuition", "launch-assault": "somatics", "open-fire": "coordination"}
    assert {move: ione.roll(move, 2).stat for move in stats} == stats
    assert ione.roll("command", 2, group="Crew").stat == "savvy"
    assert ione.roll("patch-up", 2, wound="none").stat == "cognition"


def test_facing_adversity_succeeds_costs_or_fails(vesh):
    for total, words in [(10, "way that you said"), (7, "a price"), (6, "It fails")]:
        assert words in face(vesh, total).text


def test_only_a_full_assessment_earns_a_data_point(vesh):
    for total, points in [(6, []), (9, []), (10, ["The vault"])]:
        vesh.roll("assessment", total, subject="The vault", approach="savvy")
        assert names(vesh.items("data-points")) == points
    with refused("too-late"):
        vesh.do("boost", roll=vesh.last_roll.id, boost=vesh.items("data-points")[0].id)


def test_a_data_point_turns_a_later_nine_into_ten_and_is_gone(vesh):
    vesh.roll("assessment", 10, subject="The vault", approach="savvy")
    vesh.do("boost", roll=face(vesh, 9).id, boost=vesh.items("data-points")[0].id)
    assert (vesh.last_roll.total, vesh.last_roll.tier) == (10, "10+")
    assert vesh.items("data-points") == []


def test_a_roll_takes_one_data_point_unless_the_setting_allows_more(vesh, gm):
    points = [add_item(vesh, "data-points", name).id for name in ("Vault", "Archivist")]
    with refused("one-to-a-roll"):
        face(vesh, 8, boosts=points)
    gm.do("setting", key="stacked-data-points", on=True)
    assert face(vesh, 8, boosts=points).total == 10


@pytest.mark.parametrize(
    ("total", "way", "tier"),
    [(9, "up", "10+"), (10, "down", "7–9"), (7, "down", "6−"), (10, "up", "10+")],
)
def test_getting_involved_moves_a_result_one_tier(ione, vesh, gm, total, way, tier):
    get_involved(vesh, face(ione, total), 10, way)
    assert (ione.last_roll.total, ione.last_roll.tier, gm.waiting) == (total, tier, [])


def test_a_raised_failure_gets_its_new_outcome_and_the_helper_has_one_try(ione, vesh):
    roll = ione.roll("command", 6, group="Crew")
    get_involved(vesh, roll, 10, "up")
    assert (ione.last_roll.tier, names(ione.items("locked-groups"))) == ("7–9", ["Crew"])
    with refused("helped-already"):
        get_involved(vesh, roll, 10)


def test_a_partial_involvement_drops_a_twelve_to_partial_at_a_cost(ione, vesh, gm):
    get_involved(vesh, ione.roll("take-damage", 12, severity="severe"), 8, "down")
    assert (ione.last_roll.tier, wounds(ione)) == ("7–9", ["severe"])
    gm.answer("involvement-cost", cost="A cracked visor")
    assert (names(vesh.items("terms")), ione.items("terms")) == (["A cracked visor"], [])


def test_a_failed_involvement_changes_nothing(ione, vesh):
    get_involved(vesh, face(ione, 6), 6)
    assert (ione.last_roll.tier, vesh.waiting) == ("6−", [])


def test_several_helpers_apply_in_order_and_raising_stops_at_ten(epu, ione, vesh):
    roll = ione.roll("take-damage", 6, severity="severe")
    for helper in (vesh, epu.player("Oru", "transhuman"), epu.player("Pax", "transhuman")):
        get_involved(helper, roll, 10, "up")
    assert (ione.last_roll.tier, wounds(ione), epu.mc.waiting) == ("10–11", ["major"], [])


def test_only_a_partial_access_leaves_the_gm_a_private_note(db, epu, vesh, gm):
    vesh.roll("access", 10)
    vesh.roll("access", 6)
    assert gm.waiting == []
    vesh.roll("access", 8)
    assert gm.prompt("notice")
    assert "breach" not in overheard(epu, vesh)


def test_a_partial_command_locks_that_group_for_all_until_the_gm_clears_it(ione, vesh, gm):
    for total in (10, 6, 8):
        vesh.roll("command", total, group="Dock crew")
    for person in (vesh, ione):
        with refused("locked"):
            person.roll("command", 10, group=" dock  CREW")
    vesh.roll("command", 10, group="Militia")
    (lock,) = vesh.items("locked-groups")
    with refused("mc-only"):
        vesh.do("remove-item", item=lock.id)
    gm.do("remove-item", item=lock.id)
    assert vesh.roll("command", 10, group="Dock crew").grade == "strong"


@pytest.mark.parametrize("move", ["launch-assault", "open-fire"])
def test_a_partial_fight_hands_the_gm_consequences_and_harm_leads_to_take_damage(vesh, gm, move):
    vesh.roll(move, 10)
    vesh.roll(move, 6)
    assert gm.waiting == []
    vesh.roll(move, 8)
    assert offered(gm) == (["harm", "collateral", "shift", "lesser"], 1)
    assert asked(gm).fields[-1].most == 4
    gm.answer(picks=["harm", "shift"])
    gm.answer("name-severity", severity="major")
    vesh.answer("take-damage", dice=7)
    assert wounds(vesh) == ["major"]


def test_a_characters_own_move_rolls_the_stat_written_on_it(ione):
    assert ione.roll(add_item(ione, "own-moves", "Fork", stat="cognition").id, 8).tier == "10+"
