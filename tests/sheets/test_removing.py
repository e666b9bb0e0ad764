"""Removing a character for good, and following the advice of each limit."""

import json
import random

import pytest

from campaign.storage import store
from rules.engine.core import prompts
from rules.engine.state import table
from rules.engine.state.pieces import Character, Prompt
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from tests.playbooks.helpers import answer_everything
from tests.random_play import random_tap, seat_a_party
from tests.rules.helpers import refused, state
from tests.sheets.reading import parsed, seen, tap
from tests.table import AW, EPU, Game
from tests.visitors import OpenPages, Visitor
from tests.worlds import exported, restored


def outdated(game):
    opened = [prompts.opened(game.table, prompt)[0] for prompt in game.table.all(Prompt)]
    return {each.prompt.id for each in opened if isinstance(each, prompts.Outdated)}


def check_removal(game, person):
    before, stale = state(game), outdated(game)
    game.mc.do("remove-character", character=person.id)
    removal = game.last_live_entry
    assert person.id not in state(game)[Character.kind]
    assert Table(game.table.rules, state(game)).orphan() is None
    assert outdated(game) <= stale
    for seat in game.snapshot.seats.values():
        assert OpenPages(seat).html
    assert Visitor(game.mc.seat).open("log/").status_code == 200
    restored(exported(game))
    game.mc.undo(removal)
    assert state(game) == before


def test_the_mc_is_asked_first(mc, rook):
    name, args = seen(mc, "setup").one("button", "Remove Rook").action
    assert "Remove Rook for good?" in parsed(Visitor(mc.seat).ask(name, **args).text).text
    assert rook.sheet


def test_all_that_refers_to_a_removed_character_goes_and_undo_brings_it_back(game, mc, gabi, rook):
    marlow = game.blank("Marlow")
    game.start_session(absent=[gabi])
    mc.do("go-round")
    mc.do("write-move", {"name": "Old tricks", "owner": gabi.id})
    mc.do("start-battle", {"party": [gabi.id, rook.id]})
    mc.do("next-tick", seen=0)
    helped = gabi.roll("read-a-person", "3 3")
    rook.roll("help", "6 6", on=helped.id)
    for _ in range(store.RECENT_ROLLS):
        marlow.roll("stat:cool", "3 3")
    gabi.roll("go-aggro", "6 6", target=rook.id)
    rook.roll("seduce-or-manipulate", "4 4", target=gabi.id)
    gabi.do("report-mission", character=gabi.id, mission="scout")
    check_removal(game, gabi)

    mc.do("remove-character", character=gabi.id)
    waiting = [vars(prompt) for prompt in game.table.all(Prompt) if prompt.scene]
    assert gabi.id not in json.dumps(waiting)
    assert "No character yet" in seen(gabi, "character").text
    answer_everything(game)
    with refused("gone"):
        mc.do("remove-character", character=gabi.id)


@pytest.mark.parametrize(("key", "seed"), [(AW, 5), (EPU, 6)])
def test_anyone_can_be_removed_after_any_play(db, key, seed):
    game, rng = Game(key), random.Random(seed)
    people = seat_a_party(game)
    for _ in range(60):
        random_tap(game, people, rng, without=["remove-character"])
    for person in people[1:]:
        check_removal(game, person)


def test_a_highlight_that_the_removed_character_owed_is_still_asked_for(game, mc, rook, marlow):
    rook.do("call-for-highlights", character=rook.id)
    assert marlow.waiting == ["Highlight a stat for Rook"]
    mc.do("remove-character", character=marlow.id)
    assert rook.waiting == ["Highlight a stat for Rook"]


def fill(game, rook, kind):
    """One more of a kind, by the action that people would use."""
    return {
        "character": lambda: game.mc.do("new-character"),
        "kit": lambda: rook.do("add-kit", {"kit": "custom-weapon"}, character=rook.id),
        "item": lambda: rook.do("add-item", {"name": "Rope"}, character=rook.id, group="gear"),
        "prompt": lambda: rook.roll("seize-by-force", "6 6"),
        "threat": lambda: game.threat("Eel", "threat"),
        "move": lambda: game.mc.do("write-move", {"name": "Old tricks"}),
    }[kind]()


@pytest.mark.parametrize(
    ("kind", "advice", "steps"),
    [
        ("character", "remove one for good under Setup", [("setup", "Remove A new character")]),
        ("kit", "Remove one from a sheet", [("sheet", "Remove Custom weapon")]),
        ("item", "Remove one from a sheet", [("sheet", "✕")]),
        ("prompt", "Answer or dismiss", [("waiting", "Dismiss")]),
        ("threat", "Archive one, then delete", [("threats", "Archive"), ("threats", "Delete")]),
        ("move", "remove one under Setup", [("setup", "Remove Old tricks")]),
    ],
)
def test_each_limits_advice_can_be_followed(game, mc, rook, monkeypatch, kind, advice, steps):
    fill(game, rook, kind)
    monkeypatch.setitem(table.LIMITS, kind, len(game.snapshot.pieces[kind]))
    with pytest.raises(Refusal, match=advice):
        fill(game, rook, kind)
    for panel, label in steps:
        page = seen(mc, panel, rook.id) if panel == "sheet" else seen(mc, panel)
        tap(mc, page.one("button", label))
    fill(game, rook, kind)


def test_a_player_with_two_characters_is_told_how_to_make_room(rook):
    rook.do("new-character")
    with refused("at-limit"):
        rook.do("new-character")
    rook.set(dead=True)
    rook.do("new-character")
