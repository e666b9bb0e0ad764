import re

import pytest

from campaign.storage.store import RECENT_ROLLS
from rules.engine.state.pieces import CustomMove, HxLink
from tests.rules.helpers import (
    deal,
    fire,
    improve,
    overheard,
    refused,
    resupply,
    start_battle,
    state,
)
from tests.visitors import OpenPages, Visitor

pytestmark = pytest.mark.usefixtures("db")


def test_undo_takes_back_a_roll_with_its_choice_and_stays_in_the_log(game, gabi):
    gabi.set(forward=1)
    before = state(game)
    gabi.roll("read-a-sitch", 7)
    rolled = game.last_live_entry
    gabi.answer()
    gabi.undo(rolled)
    assert state(game) == before
    assert game.entries.get(number=rolled.number).undone
    assert game.said.splitlines()[:2] == [
        "Undid: Gabi · Read a sitch",
        "With it: Gabi · Read a sitch: ask the MC",
    ]


def test_one_undo_takes_back_an_attack_and_all_that_followed(game, charged, rook, mc):
    before = state(game)
    fire(charged)
    shot = game.last_live_entry
    mc.answer(targets=rook.id, harm=4)
    rook.answer("suffer-harm", dice=6)
    mc.answer(picks="out")
    rook.answer(debility="broken")
    mc.undo(shot)
    assert state(game) == before


def test_undoing_only_a_choice_asks_it_again(game, gabi):
    gabi.set(ammo=4)
    resupply(gabi, "ammo")
    gabi.undo()
    assert (gabi["ammo"], gabi.waiting) == (4, ["Resupply"])


def test_undoing_help_settles_the_roll_back(rook, marlow):
    marlow.roll("help", 10, on=rook.roll("read-a-person", 9).id)
    marlow.undo()
    assert (rook.last_roll.total, rook.sheet.holds) == (9, {"person-questions": 1})


def test_a_player_undoes_only_their_own_and_not_what_others_followed_with(game, rook, marlow, mc):
    roll = rook.roll("act-under-fire", 6)
    rolled = game.last_live_entry
    with refused("mc-only"):
        marlow.undo(rolled)
    marlow.roll("help", 10, on=roll.id)
    with refused("undo-blocked"):
        rook.undo(rolled)
    mc.undo(rolled)
    assert (rook.last_roll, marlow.last_roll) == (None, None)


def test_a_later_change_to_the_same_value_blocks_undo_until_it_is_undone(game, rook):
    rook.set(harm=1)
    first = game.last_live_entry
    rook.set(harm=2)
    second = game.last_live_entry
    rook.set(barter=3)
    with refused("undo-blocked"):
        rook.undo(first)
    rook.undo(second)
    rook.undo(first)
    assert (rook["harm"], rook["barter"]) == (0, 3)


def test_nothing_is_undone_twice_and_an_undo_is_not_undone(game, rook):
    rook.set(harm=1)
    entry = game.last_live_entry
    rook.undo(entry)
    with refused("undone-already"):
        rook.undo(entry)
    with refused("never-undone"):
        rook.undo(game.entries.last())


def test_what_a_later_entry_uses_cannot_be_uncreated(game, rook, mc):
    npc = game.threat("Dremmer")
    added = game.last_live_entry
    start_battle(game, enemies=[npc])
    mc.do("write-move", {"name": "Wade", "roll": "cool"})
    written = game.last_live_entry
    rook.roll(game.table.all(CustomMove)[0].id, 7)
    for entry in (added, written):
        with refused("undo-blocked"):
            mc.undo(entry)


def test_a_refusal_names_only_what_that_seat_may_see(game, charged, mc):
    charged.set(ammo=1)
    marked = game.last_live_entry
    deal(game, game.threat("Marker"), source=f"{charged.id}/magnefusion")
    with refused("undo-blocked"):
        charged.undo(marked)
    with refused("no-such-entry"):
        charged.undo()
    mc.undo()
    assert "Marker" not in overheard(game, charged)


def test_undo_never_leaves_two_battles(game, mc):
    start_battle(game)
    mc.do("end-battle")
    ended = game.last_live_entry
    start_battle(game)
    with refused("invariant"):
        mc.undo(ended)


def test_undo_never_leaves_two_suits_on_one_pilot(game, gabi, mc):
    mc.do("remove-suit", suit=gabi.suit.id)
    removed = game.last_live_entry
    mc.do("give-suit", holder=gabi.id)
    with refused("invariant"):
        mc.undo(removed)


@pytest.mark.parametrize(("how", "args"), [("retire", {"retired": True}), ("remove-character", {})])
def test_someone_whom_undo_brings_back_gets_hx_with_a_newcomer(game, rook, mc, how, args):
    mc.do(how, character=rook.id, **args)
    gone = game.last_live_entry
    late = game.blank("Late")
    mc.undo(gone)
    assert (rook.sheet.retired, rook.hx(late), late.hx(rook)) == (False, 0, 0)


def test_a_roll_too_old_to_be_on_screen_can_still_be_undone(game, rook):
    rook.roll("read-a-person", 10)
    old = game.last_live_entry
    for _ in range(RECENT_ROLLS):
        rook.do("roll", character=rook.id, move="act-under-fire")
    rook.undo(old)
    assert (rook.sheet.holds, len(state(game)["roll"])) == ({}, RECENT_ROLLS)


def test_undoing_the_start_of_a_game_session_keeps_its_play_in_the_log(game, rook, mc):
    game.start_session()
    started = game.last_live_entry
    rook.set(barter=7)
    mc.undo(started)
    assert {entry.session for entry in game.entries} == {0}
    assert "Barter 0 → 7" in Visitor(rook.seat).open("log/").text
    assert "Session 1</h3>" not in OpenPages(rook.seat).html


@pytest.mark.parametrize("which", ["first", "last"])
def test_an_improvement_with_a_second_step_is_undone_at_once(game, rook, which):
    rook.set(experience=5)
    before = state(game)
    rook.answer("improvement", line="blank/other-move/1")
    first = game.last_live_entry
    rook.answer("other-move", moves="infirmary")
    rook.undo(first if which == "first" else game.last_live_entry)
    assert state(game) == before


def test_a_second_step_is_undone_alone_while_something_builds_on_the_first(game, mc):
    ash = game.player("Ash", "gunlugger")
    improve(ash, "A gang and Pack alpha")
    ash.answer("kit")
    chosen = game.last_live_entry
    ash.do("edit-moves", {"kept": ash.sheet.moves, "new": "lost"}, character=ash.id)
    ash.undo(chosen)
    assert (ash.waiting, "pack-alpha" in ash.sheet.moves) == (["Gang: choose its options"], True)


def test_unticking_a_taken_line_takes_back_what_it_gave(game, mc):
    ash = game.player("Ash", "gunlugger")
    improve(ash, "+1 weird")
    untick = {"character": ash.id, "line": "gunlugger/weird-2/1", "taken": False}
    ash.do("tick-improvement", **untick)
    assert (ash["weird"], ash.sheet.improvements, ash.waiting) == (0, {}, ["Choose an improvement"])
    ash.answer("improvement", line=untick["line"])
    ash.do("edit-character", {"stat:weird": 3}, character=ash.id)
    with refused("undo-blocked"):
        ash.do("tick-improvement", **untick)
    mc.do("tick-improvement", anyway=1, **untick)
    assert (ash["weird"], ash.sheet.improvements) == (3, {})


def test_a_second_read_of_the_sitch_is_not_lost_by_undoing_the_first(game, rook):
    rook.roll("read-a-sitch", 7)
    first = game.last_live_entry
    rook.roll("read-a-sitch", 7)
    second = game.last_live_entry
    with refused("undo-blocked"):
        rook.undo(first)
    rook.undo(second)
    assert rook["sitch-read"]


def readable_by(person):
    browser = Visitor(person.seat)
    pages = [browser.open(path).getvalue().decode() for path in ("log/", "log.md")]
    return OpenPages(person.seat).html + "".join(pages)


def test_what_an_undone_entry_gave_away_is_the_mcs_again(game, rook, mc):
    levee = game.threat("The Levee", "countdown", segment0="It seeps", segment1="It bursts")
    mc.do("show-threat", threat=levee.id, visibility="shown")
    for _ in range(2):
        mc.do("mark", holder=levee.id, track="countdown")
    assert "It bursts" in readable_by(rook)
    mc.undo()
    assert "It bursts" not in readable_by(rook)
    assert "It seeps" in readable_by(rook)
    mc.undo()
    mc.undo()
    assert "Levee" not in readable_by(rook)
    assert "It bursts" in readable_by(mc)


def test_a_threats_move_is_secret_again_when_the_request_for_it_is_undone(game, rook, mc):
    mc.do("write-move", {"name": "Drown slowly", "owner": game.threat("The Deep").id})
    mc.do("ask-roll", {"who": rook.id, "move": game.table.all(CustomMove)[0].id})
    assert "Drown slowly" in readable_by(rook)
    mc.undo()
    assert "Drown slowly" not in readable_by(rook)


def test_undoing_a_reveal_takes_back_what_was_said_while_it_was_shown(game, rook, mc):
    levee = game.threat("The Levee", "countdown", segment0="It seeps")
    mc.do("show-threat", threat=levee.id, visibility="shown")
    revealed = game.last_live_entry
    mc.do("mark", holder=levee.id, track="countdown")
    mc.undo(revealed)
    assert not re.search("Levee|It seeps", readable_by(rook))


def test_an_undone_mark_takes_its_text_along_though_it_has_been_reworded(game, rook, mc):
    levee = game.threat("The Levee", "countdown", visibility="shown", segment0="It seeps")
    mc.do("mark", holder=levee.id, track="countdown")
    marked = game.last_live_entry
    mc.do("edit-threat", {"segment0": "It leaks"}, threat=levee.id)
    mc.undo(marked)
    assert "It seeps" not in readable_by(rook)


def test_a_threat_shown_by_a_slip_leaves_no_trace(game, rook, mc):
    levee = game.threat("The Levee")
    for visibility in ("shown", "hidden"):
        mc.do("show-threat", threat=levee.id, visibility=visibility)
    assert "Levee" not in readable_by(rook)


def test_what_has_been_used_cannot_be_unbought(game, gabi, rook):
    resupply(gabi, "bombardment")
    bought = game.last_live_entry
    fire(gabi, "bombardment")
    rook.do("edit-moves", {"new": "bonefeel"}, character=rook.id)
    learned = game.last_live_entry
    rook.roll("bonefeel", 10)
    for person, entry in ((gabi, bought), (rook, learned)):
        with refused("undo-blocked"):
            person.undo(entry)


def test_a_wound_that_pushed_another_up_is_not_undone_from_under_it(epu, vesh):
    vesh.roll("take-damage", 8, severity="critical")
    first = epu.last_live_entry
    vesh.roll("take-damage", 8, severity="critical")
    with refused("undo-blocked"):
        vesh.undo(first)


@pytest.mark.parametrize("back", [{"step": -1}, {"to": 4}])
def test_a_fifth_box_of_experience_tapped_by_a_slip_is_taken_back(game, rook, back):
    rook.set(experience=4)
    before = state(game)
    rook.do("mark", holder=rook.id, track="experience", step=1)
    rook.do("mark", holder=rook.id, track="experience", **back)
    assert state(game) == before


def test_hx_that_a_slip_reset_is_taken_back_with_its_experience(game, rook, marlow):
    rook.set_hx(marlow, 3)
    before = state(game)
    link = next(link for link in game.table.of(HxLink, rook.id))
    for step in (1, -1):
        rook.do("hx", link=link.id, step=step)
    assert state(game) == before
