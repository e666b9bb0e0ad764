"""A roll within an audience, and all that follows from it, reaches nobody else."""

import pytest

from campaign.drawing import panels
from campaign.drawing.viewing import Reading, View
from campaign.storage.store import RECENT_ROLLS
from rules.engine.core import prompts
from rules.engine.state.pieces import Character, Prompt, Roll
from tests.rules.helpers import refusal
from tests.table import Game
from tests.visitors import OpenPages, view_for


@pytest.fixture
def game(db):
    game = Game()
    game.gabi = game.dolphin()
    game.rook, game.wren = (game.player(name, "gunlugger") for name in ("Rook", "Wren"))
    return game


def test_nobody_else_gets_a_frame_for_a_private_roll_its_hold_or_its_undoing(game):
    rook = game.rook
    foster = game.threat("Foster", visibility="shown")
    game.mc.do(
        "edit-character",
        {"was:highlights": ["", *rook.sheet.highlights.values()]},
        character=rook.id,
    )
    others = [OpenPages(person.seat) for person in (game.wren, game.screen())]
    for pages in others:
        pages.frames()
    first = game.entries.last().number + 1

    rook.roll("read-a-person", "12", target=foster.id, to="mc")
    (key,) = rook.sheet.holds
    pick = rook.question("spend-hold", character=rook.id, hold=key).fields[-1].options[0].key
    rook.do("spend-hold", {"picks": pick}, character=rook.id, hold=key)
    assert rook.sheet.holds == {key: 2}
    assert view_for(game.wren.seat).table.get(Character, rook.id).holds == {}
    assert [pages.frames() for pages in others] == [[], []]
    rook.undo()
    rook.undo()

    assert [pages.frames() for pages in others] == [[], []]
    assert {e.audience for e in game.entries.filter(number__gte=first)} == {rook.seat.key}


def test_only_those_in_the_audience_can_help_and_their_help_is_as_private(game):
    roll = game.rook.roll("act-under-fire", "4", to=game.gabi.seat.key)
    helping = {"move": "help", "on": roll.id}
    assert refusal(game.wren.do, "roll", character=game.wren.id, **helping) == "gone"

    helped = game.gabi.roll("help", "12", on=roll.id)

    assert helped.within == roll.within == f"{game.gabi.seat.key}+{game.rook.seat.key}"
    assert game.entries.last().audience == roll.within
    assert view_for(game.wren.seat).table.all(Roll) == []


def test_private_rolls_push_no_open_roll_out(game):
    public = game.wren.roll("stat:cool", "7")
    for _ in range(RECENT_ROLLS + 1):
        game.rook.roll("stat:cool", "7", to="mc")
    assert view_for(game.wren.seat).table.all(Roll) == [public]
    assert len(game.table.all(Roll)) == RECENT_ROLLS + 1


def test_a_roll_that_was_asked_for_in_private_is_private_even_from_the_sheet(game):
    rook = game.rook
    asked = {"who": rook.id, "move": "act-under-fire", "note": "The wire"}
    game.mc.do("roll-in-private", asked, to=rook.seat.key)
    assert "The wire" not in OpenPages(game.wren.seat).html

    assert rook.roll("act-under-fire", "7").within == rook.seat.key
    assert {line["audience"] for line in game.entries.last().told} == {rook.seat.key}


def test_the_mcs_move_on_a_private_miss_stays_private_and_asks_her_for_an_outsider(game):
    rook, wren = game.rook, game.wren
    rook.do("roll-in-private", {"which": "stat:weird", "dice": "2"}, to="mc")
    move = next(key for key, m in game.table.rules.running.moves.items() if m.opens == "harm")

    game.mc.do("mc-move", {"harm": 4, "targets": wren.id}, move=move, roll=rook.last_roll.id)

    assert not wren.seat.sees(game.entries.last().audience)
    assert wren["harm"] > 0
    harm_move = game.table.of(Prompt, wren.id)[-1]
    assert refusal(wren.do, "answer", prompt=harm_move.id) == "gone"
    assert not prompts.reaches_its_player(game.table, harm_move)


def test_a_row_that_is_drawn_once_for_all_players_shows_no_private_hold(game):
    rook = game.rook
    rook.roll("read-a-person", "12", target=game.threat("Foster", visibility="shown").id, to="mc")
    reading = Reading(game.snapshot, frozenset())
    rows = [
        panels.Page(f"member:{rook.id}").whole(View(reading, person.seat))
        for person in (rook, game.wren, game.mc)
    ]
    assert ["Hold 3" in row for row in rows] == [False, False, True]
