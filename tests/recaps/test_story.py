"""What a recap tells, in what order, and to whom."""

import pytest

from campaign.recaps import markdown, story
from rules.engine.state.events import Event
from tests.dungeon.helpers import DW, fighter, hurt, level_up
from tests.recaps.helpers import WRITTEN, end, evening, person, shown, words_of
from tests.rules.helpers import recapped, start_battle, tie
from tests.table import AW, EPU, Game
from tests.visitors import Visitor, view_for
from tests.worlds import markers, world

pytestmark = pytest.mark.usefixtures("db")


def scenes_for(someone):
    told = story.of(view_for(someone.seat), 1).scenes
    return [(s.heading, [m.text + " (secret)" * m.secret for m in s.moments]) for s in told]


def test_a_recap_tells_each_scene_in_order_and_marks_the_mcs_secrets(game, mc, rook):
    debt = evening(game, rook)
    rook.do("remove-tie", tie=debt.id)
    gate = ["Met Zed · The envoy", "Met Keeler", "Rook → Zed: owes 3 barter"]
    wall = ["With Zed", "Rook is hurt", "Keeler is dead", "Settled: Rook → Zed: owes 3 barter"]
    assert scenes_for(rook) == [("Scene: The gate", gate), ("Scene: The wall", wall)]
    gate.insert(2, "Met Zqagain (secret)")
    wall.insert(1, "With Zqlurker (secret)")
    wall.insert(4, "Zqlurker is dead (secret)")
    assert scenes_for(mc) == [("Scene: The gate", gate), ("Scene: The wall", wall)]


def test_an_improvement_and_a_reset_read_as_gains(game, rook, marlow):
    rook.set(experience=4)
    rook.set_hx(marlow, 3)
    game.start_session()
    rook.set_hx(marlow, 4)
    reset = "Rook's Hx with Marlow runs as high as it goes, and resets"
    assert sorted(recapped(marlow)) == [
        "Rook earns an improvement",
        reset,
        "Rook: Experience earned an improvement, and ended at 0",
        "Rook: Hx with Marlow reset, and ended at +1",
    ]
    # As the first release would have journaled it.
    entry = game.entries.last()
    entry.told = [line | {"event": Event.TOLD, "about": [rook.id]} for line in entry.told]
    entry.save()
    assert reset in recapped(marlow)
    rook.answer("improvement")
    told = recapped(marlow)
    assert "Rook earns an improvement" not in told
    assert told[1].startswith("Rook improves: ")


def test_hx_lowered_by_hand_is_no_reset(game, rook, marlow):
    rook.set_hx(marlow, 3)
    game.start_session()
    rook.set_hx(marlow, 1)
    assert recapped(rook) == ["Rook: Hx with Marlow +3 → +1"]


def test_battles_segments_and_a_debt_paid_down_are_told(game, mc, rook, marlow):
    flood = game.threat("Flood", "countdown", visibility="shown", segment0="The road goes")
    debt = tie(rook, rook, marlow, "owes 1 life")
    game.start_session()
    start_battle(game)
    mc.do("mark", holder=flood.id, track="countdown")
    mc.do("end-battle")
    rook.do("count-tie", tie=debt.id, step=-1)
    assert scenes_for(marlow)[0][1][1:] == [
        "Flood: The road goes",
        "Battle ends at 0:00",
        "Settled: Rook → Marlow: owes 1 life",
    ]


def test_narration_is_told_as_it_stands_now_and_talk_is_not(game, mc, rook):
    game.start_session()
    said = []
    for line in ("It rians.", "A slip.", "Thunder <b>rolls</b>."):
        mc.do("say", {"line": line})
        said.append(game.entries.last().number)
    rook.do("say", {"line": "Pass the chips."})
    mc.do("edit-words", {"text": "It rains."}, entry=said[0])
    mc.do("remove-words", entry=said[1])
    assert recapped(rook) == ["It rains.", "Thunder <b>rolls</b>."]
    assert "> Thunder \\<b>rolls\\</b>." in markdown.recap(view_for(rook.seat), 1)
    assert "- **Rook**: Pass the chips." in Visitor(rook.seat).open("log.md").text


def test_a_name_in_the_whole_log_leads_to_its_card(game, rook):
    visitor = Visitor(rook.seat)
    assert visitor.open("log/", person=rook.id).url == visitor.address(person=rook.id)


def test_a_secret_tie_stays_secret_once_it_is_removed(game, mc, rook, marlow):
    game.start_session()
    debt = tie(mc, rook, marlow, "Zqowes 2 lives")
    mc.do("edit-tie", {"readers": "mc"}, tie=debt.id)
    end(game)
    game.start_session()
    mc.do("remove-tie", tie=debt.id)
    assert recapped(marlow, 1) + recapped(marlow, 2) == []
    assert scenes_for(mc) == [("", ["Rook → Marlow: Zqowes 2 lives (secret)"])]


@pytest.mark.parametrize("key", [AW, EPU, DW])
def test_what_is_for_the_group_is_the_same_from_every_seat_and_has_no_secret(key):
    game, copies = world(key), set()
    for someone in game.people.values():
        visitor = Visitor(someone.seat)
        copied = visitor.open("log/").text.split('id="for-the-group"')[1].split("</textarea>")[0]
        copies.add(copied + visitor.open("log.md", **{"for": "group"}).text)
    (copy,) = copies
    assert ("Met Foster" in copy, markers(copy)) == (True, set())
    assert "- (Secret) Zqlurker is dead" in markdown.recap(view_for(game.mc.seat), 1)


def test_play_after_the_end_is_filed_between_sessions(game, mc, rook, marlow):
    game.start_session()
    person(game, "Early")
    end(game, **WRITTEN)
    rook.answer("knows-you-better")
    person(game, "Late")
    visitor = Visitor(rook.seat)
    for text in (words_of(visitor.open("log/").text), visitor.open("log.md").text):
        during, between = text.split("Between sessions")
        assert "Session 1: Dry tanks" in during
        assert during.index("Session 1 begins") < during.index("New: Early")
        assert ("Late" in during, "New: Late" in between) == (False, True)
    # An answer to the end's own question belongs to the game session.
    assert any(line.startswith("Marlow: Hx with Rook") for line in recapped(rook))


def test_the_timeline_and_a_card_name_each_game_session(game, rook):
    game.start_session()
    zed = person(game, "Zed")
    person(game, "//Zqlurker")
    end(game, **WRITTEN)
    game.start_session()
    timeline = shown(rook, "timeline")
    assert timeline.index("under way") < timeline.index("Session 1: Dry tanks")
    assert timeline.endswith("Engines! Zed")
    assert "Seen in Session 2 Session 1: Dry tanks" in shown(rook, f"card:{zed.id}")


def test_lost_hit_points_and_a_new_level_are_told_and_healing_is_not():
    game = Game(DW)
    brann, odo = fighter(game), fighter(game, "Odo")
    odo.set(hp=3)
    game.start_session()
    hurt(game, brann, "6")
    odo.set(hp=9)
    level_up(odo, "merciless")
    assert [text for _, told in scenes_for(brann) for text in told] == [
        "Brann is hurt",
        "Odo: Level 1 → 2",
    ]


def test_a_band_of_monsters_is_met_in_one_line():
    game = Game(DW)
    brann = fighter(game)
    game.start_session()
    person(game, "Rat x3, d4, 1 HP")
    assert scenes_for(brann) == [("", ["Met Rat 1, Rat 2 and Rat 3"])]
    assert "Rat 3" in shown(brann, "what-happened:1")
