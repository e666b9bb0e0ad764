"""People who become threats, their casts, and countdowns more secret than their holders."""

from dataclasses import replace

import pytest

from rules.engine.core import secrecy
from rules.engine.figures import forms
from rules.engine.running import fronts, threats
from rules.engine.state.pieces import Threat
from tests.memory import MemoryGame
from tests.rules.helpers import fresh, names, overheard, recapped, refused
from tests.table import EPU
from tests.visitors import OpenPages

PLOT = {"segment0": "Zq he calls the riders", "labels": "Zq restless"}


def seen_by(person):
    return secrecy.visible(person.table, person.seat.sees, is_mc=False).all(Threat)


def mark(game, threat, to):
    game.mc.do("mark", holder=threat.id, track="countdown", to=to)


def test_a_person_becomes_a_threat_and_back_and_players_see_no_difference(db, game, rook, mc):
    foster = game.threat("Foster", visibility="shown")
    front = game.threat("Drought", "front")
    game.start_session()
    before, since, pages = seen_by(rook), game.entries.last().number, OpenPages(rook.seat)
    with refused("needs-answer"):
        mc.do("make-threat", threat=foster.id)
    mc.do("make-threat", {"impulse": "dictator", "front": front.id, **PLOT}, threat=foster.id)
    assert threats.threatens(game.table.rules, fresh(game, foster))
    assert (fresh(game, foster).front, fresh(game, foster).countdown_hidden) == (front.id, True)
    mark(game, foster, 2)
    mark(game, foster, 3)
    mc.undo()
    assert (seen_by(rook), pages.frames(), recapped(rook)) == (before, [], [])
    assert "Foster 0/6 → 2/6" in recapped(mc)
    mc.do("unmake-threat", threat=foster.id)
    assert not threats.threatens(game.table.rules, fresh(game, foster))
    assert (seen_by(rook), pages.frames(), overheard(game, rook, since)) == (before, [], "")


def test_a_warlord_stays_a_person_and_his_cast_stays_in_his_front(game, mc):
    front = game.threat("Drought", "front")
    dremmer = game.threat("Dremmer", "threat", impulse="dictator", front=front.id)
    mc.do("add-to-cast", {"line": "Foster, his envoy // stalling"}, threat=dremmer.id)
    (foster,) = fronts.cast(game.table, dremmer)
    assert (foster.visibility, foster.about, foster.text) == ("hidden", "His envoy", "Stalling")
    with refused("not-on-offer"):
        mc.do("add-to-cast", {"line": "Dremmer"}, threat=foster.id)
    mc.do("unmake-threat", threat=dremmer.id)
    assert forms.listed_as(game.table.rules, fresh(game, dremmer)) == "person"
    assert names(fronts.cast(game.table, front)) == ["Dremmer", "Foster"]
    mc.do("drop-from-cast", member=foster.id)
    assert names(fronts.cast(game.table, front)) == ["Dremmer"]


def test_editing_someone_keeps_them_in_a_threats_cast_and_does_not_open_on_harm(game, mc):
    game.threat("Drought", "front")
    dremmer, foster = game.threat("Dremmer", impulse="dictator"), game.threat("Foster")
    mc.do("take-into-cast", {"who": foster.id}, threat=dremmer.id)
    mc.do("edit-threat", {"armor": 1}, threat=foster.id)
    assert (fresh(game, foster).front, fresh(game, foster).armor) == (dremmer.id, 1)
    sections = {f.name: f.section for f in mc.question("edit-threat", threat=foster.id).fields}
    assert sections["harm"] == sections["armor"] == "In a fight"


def test_in_a_game_without_impulses_a_countdown_makes_the_threat():
    game = MemoryGame(EPU)
    fork = game.threat("The fork", visibility="shown")
    game.mc.do("make-threat", threat=fork.id)
    assert (fresh(game, fork).has_countdown, fresh(game, fork).countdown_hidden) == (True, True)


@pytest.mark.parametrize(
    ("written", "cast"),
    [
        ("Salt, Reed and Ox", {"Salt": "", "Reed": "", "Ox": ""}),
        (
            "Salt, the cantor, Reed (mute, Salt's son)",
            {"Salt": "The cantor", "Reed": "Mute, Salt's son"},
        ),
        (
            "- Foster, Dremmer's envoy\n\n- Mice: thief",
            {"Foster": "Dremmer's envoy", "Mice": "Thief"},
        ),
    ],
)
def test_a_cast_that_was_written_as_text_becomes_hidden_people(game, mc, written, cast):
    front = replace(game.threat("Drought", "front"), fields={"cast": written})
    game.snapshot.pieces["threat"][front.id] = front
    for _ in range(2):
        mc.do("cast-from-text", threat=front.id)
    made = fronts.cast(game.table, front)
    assert {each.name: each.text for each in made} == cast
    assert {(each.visibility, each.about) for each in made} == {("hidden", "")}
    assert fresh(game, front).fields == {}


@pytest.mark.parametrize("way_back", ["undo", "hide"])
def test_a_countdown_shown_by_mistake_leaves_the_players_logs(db, game, rook, mc, way_back):
    foster = game.threat("Foster", visibility="shown")
    mc.do("edit-threat", PLOT, threat=foster.id)
    since = game.entries.last().number
    mc.do("show-countdown", threat=foster.id, shown=1)
    shown = game.last_live_entry
    mark(game, foster, 1)
    marked = game.last_live_entry
    assert "Zq restless: Zq he calls the riders" in overheard(game, rook, since)
    mc.undo(shown) if way_back == "undo" else mc.do("show-countdown", threat=foster.id, shown=0)
    mc.undo(marked)
    assert overheard(game, rook, since) == ""


@pytest.mark.parametrize("way_back", ["undo", "erase"])
def test_a_label_that_was_not_reached_after_all_is_secret_again(db, game, rook, mc, way_back):
    flood = game.threat("Flood", "countdown", labels="Drip\nZqpour", visibility="shown")
    mark(game, flood, 1)
    mark(game, flood, 2)
    assert "Zqpour" in overheard(game, rook)
    mc.undo() if way_back == "undo" else mark(game, flood, 1)
    assert "Drip" in overheard(game, rook)
    assert "Zq" not in overheard(game, rook) + OpenPages(rook.seat).html


def test_a_named_countdown_tells_the_mc_where_it_stands_and_what_comes_next(db, game, mc):
    flood = game.threat("Flood", "countdown", length=4, labels="Drip\nPour\n\nDeluge")
    readings = [
        "Next: Drip",
        "Now: Drip · Next: Pour",
        "Now: Pour · At 4/4: Deluge",
        "Now: Pour · Next: Deluge",
        "Now: Deluge",
    ]
    for marked, reading in enumerate(readings):
        if marked:
            mark(game, flood, marked)
        assert f'<small class="next">{reading}</small>' in OpenPages(mc.seat).html


def test_no_undo_leaves_a_countdown_marked_past_its_end(db, game, mc):
    flood = game.threat("Flood", "countdown", length=4)
    mc.do("edit-threat", {"length": 8}, threat=flood.id)
    lengthened = game.last_live_entry
    mark(game, flood, 7)
    with refused("invariant"):
        mc.undo(lengthened)
