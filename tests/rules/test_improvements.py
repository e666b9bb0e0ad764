"""The dolphin's creation, and the 16 lines of her two improvement lists."""

import pytest

from rules.engine.characters.improvements import slots
from rules.engine.state.pieces import Character
from tests.rules.helpers import asked, improve, offered, refused

STATS = ("cool", "hard", "hot", "sharp", "weird")


@pytest.fixture
def veteran(gabi):
    """Gabi after five improvements, which opens the second list."""
    for slot in slots(gabi.profile)[:5]:
        gabi.do("tick-improvement", character=gabi.id, line=slot.key, taken=True)
    return gabi


def set_stat(person, stat, value):
    answers = {f"stat:{stat}": value, "highlights": list(person.sheet.highlights.values())}
    person.do("edit-character", answers, character=person.id)


def test_the_dolphin_starts_with_one_of_three_stat_lines_and_both_moves(game):
    lines = [(2, 2, -2, 1, -2), (2, 1, -2, 2, -2), (1, 2, -2, 2, -2)]
    for n, line in enumerate(lines):
        dolphin = game.dolphin(f"Dolphin {n}", line=n)
        assert tuple(dolphin[stat] for stat in STATS) == line
    assert dolphin.sheet.moves == ["agent-combatant", "walkingsuit-calibration"]
    assert (dolphin["armor"], dolphin["barter"]) == (0, 0)
    assert [slot.later for slot in slots(dolphin.profile)] == [False] * 10 + [True] * 6


def test_the_fifth_experience_empties_the_track_and_an_improvement_waits(gabi):
    gabi.set(experience=4)
    gabi.roll("read-a-sitch", 2)
    assert (gabi["experience"], gabi.waiting) == (0, ["Choose an improvement"])
    with refused("lasting"):
        gabi.do("dismiss", prompt=gabi.prompt().id)


def test_hot_rises_once_and_weird_twice(gabi):
    for line in ("+1 hot", "+1 weird", "+1 weird"):
        improve(gabi, line)
    assert (gabi["hot"], gabi["weird"]) == (-1, 0)
    gabi.set(experience=5)
    left = [option.name for option in asked(gabi).fields[0].options]
    assert not any("+1 hot" in name or "+1 weird" in name for name in left)


def test_no_stat_rises_past_three(veteran):
    set_stat(veteran, "cool", 3)
    improve(veteran, "any stat")
    with refused("option-refused", saying=r"stops at \+3"):
        veteran.answer(stat="cool")
    veteran.answer(stat="sharp")
    assert veteran["sharp"] == 3


def test_a_line_for_a_stat_at_its_cap_is_refused(gabi):
    set_stat(gabi, "weird", 3)
    with refused("option-refused", saying=r"stops at \+3"):
        improve(gabi, "+1 weird")


def test_talking_limbs_and_waking_up_human_go_on_the_sheet(gabi, mc):
    for line in ("Talk with humans", "arms and legs", "+1 hot", "+1 weird", "+1 weird"):
        improve(gabi, line)
    improve(gabi, "Wake up human")
    assert (gabi["talks"], gabi["limbs"], gabi["human"]) == (True, True, True)
    assert mc.prompt("notice")
    assert not gabi.sheet.retired


def test_after_its_improvement_leaving_the_suit_brings_no_psi_harm(gabi):
    improve(gabi, "Ψ-harm")
    gabi.roll("climb-out")
    assert gabi.waiting == []


def test_human_food_clears_hunger_and_stops_the_countdown(game, gabi):
    gabi.set(food=6, hunger=2)
    improve(gabi, "human food")
    game.start_session()
    assert (gabi["food"], gabi["hunger"], gabi.roll("act-under-fire", 8).total) == (0, 0, 10)


def test_three_moves_can_come_from_other_playbooks(gabi):
    for move in ("ice-cold", "merciless", "bloodcrazed"):
        improve(gabi, "from another playbook")
        gabi.answer("other-move", moves=move)
    assert gabi.roll("go-aggro", 7).total == 7 + 2
    gabi.set(experience=5)
    assert not any("other-move" in key for key in offered(gabi)[0])


def test_the_second_list_is_shut_for_the_first_five_improvements(gabi):
    with refused("option-refused", saying="opens after 5"):
        improve(gabi, "any stat")


def test_a_second_character_waits_to_be_created_beside_the_first(game, veteran):
    improve(veteran, "second character")
    own = game.table.where(Character, lambda sheet: sheet.seat == veteran.seat.key)
    assert [(bool(sheet.step), sheet.retired) for sheet in own] == [(False, False), (True, False)]


def test_a_change_of_playbook_keeps_history_and_hx(veteran, rook):
    veteran.do("abandon-mission", character=veteran.id, mission="relief")
    before = veteran.sheet
    improve(veteran, "Change to another playbook")
    veteran.answer("playbook", playbook="gunlugger")
    after = veteran.sheet
    assert (after.playbook, veteran.hx(rook), rook.hx(veteran)) == ("gunlugger", -2, -2)
    assert (after.stats, after.abandoned) == (before.stats, before.abandoned)
    assert before.improvements.keys() < after.improvements.keys()


def test_three_basic_moves_are_advanced_and_then_the_other_four(veteran):
    with refused("option-refused", saying="First take"):
        improve(veteran, "remaining four")
    veteran.answer("improvement", line="/advance-three/1")
    assert offered(veteran)[1] == 3
    veteran.answer(moves=["act-under-fire", "go-aggro", "read-a-sitch"])
    assert veteran.roll("act-under-fire", 10).tier == "12+"
    improve(veteran, "remaining four")
    veteran.answer()
    assert len(set(veteran.sheet.advanced)) == 7
