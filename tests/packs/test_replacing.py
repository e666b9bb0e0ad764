"""Whatever a pack drops, every page still draws, and the characters get it back with the rules."""

import copy
import json
import random
import re
from html import unescape

import pytest

from rules.engine.state.pieces import Character, Prompt
from rules.packs.composing import merged
from tests.packs.helpers import COURIER, FERRY, add, bundled_documents, extension, words_of
from tests.random_play import random_tap
from tests.rules.helpers import refused
from tests.table import AW, EPU
from tests.visitors import OpenPages, Visitor


def whole(key):
    return copy.deepcopy(merged(bundled_documents()[key]))


def thinned():
    """The same game, less a stat, two playbooks, a system, a kit, a track, a move and a choice."""
    # Format 2 would refuse the moves that those playbooks leave behind.
    game = whole(AW) | {"format": "1"}
    for section, key in [("playbooks", "angel"), ("kits", "angel-gear"), ("tracks", "ongoing")]:
        del game[section][key]
    del game["playbooks"]["gunlugger"], game["suit"]["systems"]["jumpjets"]
    del game["moves"]["sixth-sense"], game["moves"]["seize-by-force"], game["choices"]["seize"]
    text = json.dumps(game).replace('"hot"', '"charm"').replace('"seize-by-force"', '"go-aggro"')
    return text.replace('"ongoing"', '"forward"').replace('"seize"', '"seize-doubled"')


@pytest.fixture
def people(game, gabi):
    """In the thick of play, with choices open and one character half made."""
    rook, marlow = game.player("Rook", "gunlugger"), game.player("Marlow", "angel")
    late = game.join("Late")
    late.do("create", {"playbook": "hardholder"}, character=late.id, step="playbook")
    game.mc.do("go-round")
    game.start_session()
    game.mc.do("start-battle")
    gabi.set(charged=True, ammo=2, experience=5, ongoing=1)
    gabi.roll("cover-ground", "4 4")
    gabi.do("report-mission", character=gabi.id, mission="scout")
    rook.roll("seize-by-force", "6 6")
    marlow.roll("read-a-person", "6 6")
    game.mc.do("give-suit", holder=game.threat("Dremmer").id)
    return [game.mc, gabi, rook, marlow, late]


@pytest.mark.parametrize(
    ("pack", "retired"),
    [
        (thinned, ["Playbook Angel", "Stats Hot −2", "Moves Sixth sense", "Marks Ongoing 1"]),
        (lambda: json.dumps(whole(EPU)), ["Jumpjets, Magnefusion", "Angel kit", "Ammo 2"]),
        (lambda: FERRY, ["Station Space marine mammal", "Cool +2", "Aboard, Charged"]),
    ],
    ids=["parts dropped", "another bundled game", "a game with no mechanisms"],
)
def test_replacing_the_rules_breaks_no_page_and_loses_nothing(game, people, pack, retired):
    mc, gabi = people[:2]
    seats = [mc.seat, gabi.seat, game.screen().seat]
    before, rules = game.table.pieces(), game.table.rules
    add(game, pack())
    upload = game.last_live_entry

    dashboard, sheet, _ = (unescape(OpenPages(seat).html) for seat in seats)
    assert "Gabi" in dashboard
    assert re.search("Retired from the rules.*Hot −2", sheet, re.DOTALL)
    visitor = Visitor(mc.seat)
    assert [visitor.open(path).status_code for path in ("log/", "rules/")] == [200, 200]
    assert [name for name in retired if name not in words_of(visitor.open("packs/"))] == []
    for prompt in game.table.all(Prompt):
        assert visitor.ask("answer", prompt=prompt.id).status_code == 200

    mc.undo(upload)
    assert (game.table.pieces(), game.table.rules) == (before, rules)

    add(game, pack())
    rng = random.Random(1)
    taps = [random_tap(game, people, rng, without=["undo"]) for _ in range(30)]
    assert sum(tap.refusal is None for tap in taps) >= 10
    assert "Gabi" in OpenPages(mc.seat).html


def test_a_move_that_a_pack_drops_works_again_when_a_pack_brings_it_back(game):
    add(game, COURIER)
    dash = game.player("Dash", "courier")
    add(game, extension("courier", ""))
    assert "Deliver: retired" in OpenPages(dash.seat).html
    with refused("dropped-from-rules"):
        dash.do("roll", character=dash.id, move="deliver")
    add(game, COURIER)
    assert dash.roll("deliver", "3 3").text == "You are paid."


def ferry_move(game, effects, more=""):
    add(game, FERRY)
    move = f"moves: {{spin: {{name: Spin, common: true, effects: [{effects}]}}}}"
    add(game, extension("spin", f"{move}\n{more}", "night-ferry"))
    return game.player("Sedge", "pilot")


RESET = "{erase: row, by: all}, {mark: row, by: 99}"
ROW = "tracks: {row: {name: Row, shape: boxes, max: 30, common: true, triggers: [%s]}}"


@pytest.mark.parametrize(
    ("effects", "more"),
    [
        ("{roll: spin, counts_as: 10}", ""),
        ("{mark: row, by: 30}", ROW % f"{{event: row fills, effects: [{RESET}]}}"),
        (", ".join([RESET] * 15), ROW % ("{event: row changes, when: lost, effects: []}," * 99)),
    ],
    ids=["a move that calls itself", "a trigger that sets itself off", "triggers that do nothing"],
)
def test_rules_that_run_away_are_stopped_and_change_nothing(game, effects, more):
    sedge = ferry_move(game, effects, more)
    before = game.table.all(Character)
    with refused("endless-rules"):
        sedge.roll("spin")
    assert game.table.all(Character) == before


def test_a_text_that_quotes_an_answer_a_thousand_times_is_cut_short(game):
    move = "{name: Echo, common: true, asks: {a: {name: A}}, effects: [{say: 'ECHO'}]}"
    move = move.replace("ECHO", "{a}" * 1000)
    add(game, extension("echo", f"moves: {{echo: {move}}}"))
    game.blank("Rook").roll("echo", a="x" * 200)
    assert 4000 < len(game.said) < 6000


def test_a_packs_text_stays_text_on_every_page(game):
    def marked(node):
        if isinstance(node, dict):
            return {
                key: f'<x-x y="">{{{{ 7*7 }}}}{value}'
                if key in ("name", "text", "credits", "mc", "playbook") and isinstance(value, str)
                else marked(value)
                for key, value in node.items()
            }
        return node

    add(game, json.dumps(marked(whole(EPU))))
    ione = game.player("Ione", "transhuman")
    ione.roll("open-fire", "4 3")
    visitor = Visitor(game.mc.seat)
    pages = [visitor.open(path).text for path in ("packs/", "rules/", "rules/transhuman/", "log/")]
    pages += [visitor.open("rules/", q="<x-x").text, OpenPages(game.mc.seat).html]
    for page in pages:
        assert "<x-x" not in page
        assert "&lt;x-x y=&#34;&#34;&gt;{{ 7*7 }}" in page
