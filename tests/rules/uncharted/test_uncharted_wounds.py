import pytest

from tests.rules.helpers import add_item, asked, names, offered, refused, wound, wounds

BOTH = pytest.mark.parametrize(
    ("move", "ladder", "bonus"), [("take-damage", "wounds", 0), ("take-trauma", "instabilities", 1)]
)


def patch_up(healer, total, patient, level):
    healer.roll("patch-up", total, wound=f"{patient.id}:{level}")


def test_armor_is_rolled_to_lighten_a_severe_wound(db, vesh, gm):
    vesh.set(armor=2)
    for dice, level in [("5 5", "minor"), ("4 4", "major"), ("3 2", "severe"), ("1 2", "severe")]:
        vesh.roll("take-damage", dice, severity="severe")
        assert (wounds(vesh), bool(gm.waiting)) == ([level], dice == "1 2")
        vesh.undo()


@BOTH
def test_the_setting_moves_the_top_tier_to_thirteen(db, vesh, gm, move, ladder, bonus):
    for on, total, level in [(False, 12, "minor"), (True, 12, "major"), (True, 13, "minor")]:
        gm.do("setting", key="thirteen-plus", on=on)
        vesh.roll(move, 10, severity="severe", modifier=total - 10 - bonus)
        assert wounds(vesh, ladder) == [level]
        vesh.undo()


def test_a_wound_lightened_below_minor_is_none(epu, vesh):
    vesh.roll("take-damage", 10, severity="minor")
    assert wounds(vesh) == []
    assert "takes no wound" in epu.said


def test_a_wound_is_lightened_first_and_then_moves_up_from_a_full_slot(vesh):
    wound(vesh, "severe")
    vesh.roll("take-damage", 7, severity="severe")
    assert wounds(vesh) == ["severe", "critical"]
    vesh.roll("take-damage", 10, severity="severe")
    assert wounds(vesh) == ["major", "severe", "critical"]


def test_the_setting_gives_two_slots(vesh, gm):
    gm.do("setting", key="two-slots", on=True)
    for _ in range(3):
        vesh.roll("take-damage", 7, severity="severe")
    assert wounds(vesh) == ["severe", "severe", "critical"]


def test_the_gm_names_a_trauma_and_willpower_lightens_it_on_its_own_track(vesh, gm):
    gm.do("ask-roll", {"who": vesh.id, "move": "take-trauma", "severity": "major"})
    vesh.answer("take-trauma", dice="5 4")
    assert (wounds(vesh, "instabilities"), wounds(vesh)) == (["minor"], [])
    vesh.roll("take-trauma", 7, severity="major")
    assert wounds(vesh, "instabilities") == ["minor", "major"]


@BOTH
def test_on_a_miss_the_gm_adds_a_lasting_mark_a_cost_or_a_worse_level(
    db, vesh, gm, move, ladder, bonus
):
    vesh.roll(move, 6 - bonus, severity="major")
    lasting, cost, worse = offered(gm)[0]
    for pick, group in [(lasting, "neuroses" if bonus else "debilities"), (cost, "terms")]:
        gm.answer(picks=pick, what="A tremor")
        assert (wounds(vesh, ladder), names(vesh.items(group))) == (["major"], ["A tremor"])
        gm.undo()
    gm.answer(picks=worse)
    assert wounds(vesh, ladder) == ["severe"]


def test_fatal_and_final_are_flagged_and_a_new_morph_clears_only_the_body(epu, vesh, gm):
    for group in ("debilities", "neuroses", "assets"):
        add_item(vesh, group, "Something")
    add_item(vesh, "morph-traits", "Plating", stat="armor", number=2)
    vesh.set(xp=3)
    assert vesh.roll("take-damage", 5, severity="fatal").total == 7
    vesh.roll("take-trauma", 7, severity="final")
    assert (vesh["morph-dead"], vesh["ego-broken"], len(gm.waiting)) == (True, True, 2)
    vesh.roll("new-morph", morph="Splicer")
    assert (wounds(vesh), vesh["morph-dead"], vesh["armor"]) == ([], False, 0)
    assert (wounds(vesh, "instabilities"), vesh["ego-broken"], vesh["xp"]) == (["final"], True, 3)
    assert [item.group for item in vesh.profile.items] == ["neuroses", "assets"]
    assert vesh.sheet.details["morph"] == "Splicer"


def test_a_full_patch_up_treats_one_wound_and_a_failed_one_none(ione, vesh):
    wound(ione, "minor", "severe")
    patch_up(vesh, 6, ione, "severe")
    assert wounds(ione) == ["minor", "severe"]
    patch_up(vesh, 10, ione, "severe")
    assert (wounds(ione), vesh.items("locked-patients")) == (["minor"], [])


def test_a_partial_patch_up_locks_that_healer_and_patient_until_lifted(ione, vesh, gm):
    wound(ione, "minor", "major", "severe")
    patch_up(vesh, 8, ione, "major")
    with refused("locked"):
        patch_up(vesh, 10, ione, "minor")
    patch_up(ione, 10, ione, "minor")
    gm.do("remove-item", item=vesh.items("locked-patients")[0].id)
    patch_up(vesh, 10, ione, "severe")
    assert wounds(ione) == []


def test_a_patients_new_name_does_not_lift_the_lock(ione, vesh):
    wound(ione, "minor", "major")
    patch_up(vesh, 8, ione, "major")
    ione.do("edit-character", {"name": "Io"}, character=ione.id)
    with refused("locked"):
        patch_up(vesh, 10, ione, "minor")


def test_patch_up_reaches_neither_critical_wounds_nor_instabilities(ione, vesh):
    wound(ione, "critical")
    wound(ione, "minor", ladder="instabilities")
    with refused("option-refused", saying="Critical wound is beyond"):
        patch_up(vesh, 10, ione, "critical")
    with refused("not-on-offer"):
        patch_up(vesh, 10, ione, "minor")


def test_a_machine_is_patched_up_and_locked_by_its_name(vesh):
    vesh.roll("patch-up", 8, wound="none", patient="Rover")
    with refused("locked"):
        vesh.roll("patch-up", 8, wound="none", patient="Rover")
    assert vesh.roll("patch-up", 10, wound="none", patient="Drone").grade == "strong"


def test_a_neurosis_needs_a_name(vesh, gm):
    vesh.roll("take-trauma", 2, severity="minor")
    with refused("needs-answer"):
        gm.answer(picks="neurosis")
    assert vesh.items("neuroses") == []


@pytest.mark.parametrize(
    ("ladder", "level", "flag"),
    [("wounds", "fatal", "morph-dead"), ("instabilities", "final", "ego-broken")],
)
def test_clearing_the_worst_wound_clears_what_it_brought(vesh, gm, ladder, level, flag):
    gm.do("setting", key="two-slots", on=True)
    for marked, flagged in [(1, True), (2, True), (1, True), (0, False)]:
        vesh.do("wound", character=vesh.id, ladder=ladder, level=level, to=marked)
        assert (vesh[flag], len(gm.waiting)) == (flagged, int(flagged))


def test_a_worse_wound_names_the_level_that_it_would_reach(vesh, gm):
    vesh.roll("take-damage", 6, severity="severe")
    assert asked(gm).fields[0].options[-1].text == "Severe becomes Critical."
    wound(vesh, "critical")
    assert "Severe becomes Fatal: Morph dead" in asked(gm).fields[0].options[-1].text
    gm.answer(picks="worse")
    assert (wounds(vesh), vesh["morph-dead"]) == (["critical", "fatal"], True)


def test_an_npc_is_patched_up_and_an_unnamed_patient_locks_nobody_else(vesh, gm):
    treat = vesh.question("roll", character=vesh.id, move="patch-up").fields[1]
    assert names(treat.options) == ["An NPC or a machine"]
    vesh.roll("patch-up", 8, wound="none", patient="The archivist")
    vesh.roll("patch-up", 8, wound="none")
    assert vesh.roll("patch-up", 10, wound="none").grade == "strong"
    assert names(vesh.items("locked-patients")) == ["The archivist"]
    assert gm.prompt("notice")


def test_a_dead_morph_neither_acts_nor_is_treated_until_there_is_a_new_one(ione, vesh):
    wound(vesh, "minor", "fatal")
    for move, answers in [("open-fire", {}), ("take-damage", {"severity": "minor"})]:
        with refused("needs-unmet", saying="morph is dead"):
            vesh.roll(move, 7, **answers)
    with refused("option-refused", saying="has a Fatal wound"):
        patch_up(ione, 10, vesh, "minor")
    vesh.roll("new-morph", morph="Splicer")
    assert vesh.roll("open-fire", 10).grade == "strong"


def test_two_taps_on_two_empty_slots_both_count(vesh, gm):
    gm.do("setting", key="two-slots", on=True)
    for _ in range(2):
        vesh.do("wound", character=vesh.id, ladder="wounds", level="minor", to=1, step=1)
    assert wounds(vesh) == ["minor", "minor"]
