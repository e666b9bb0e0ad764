import pytest

from rules.engine.running import threats
from rules.engine.state.pieces import Threat, Walkingsuit
from tests.rules.helpers import deal, fresh, names, overheard, refused, seen_by, start_battle, tick


def mark(game, threat, **how):
    game.mc.do("mark", holder=threat.id, track="countdown", **how)


def test_every_kind_needs_only_a_name_and_starts_hidden(game, rook):
    made = [game.threat(form.title(), form) for form in game.table.rules.forms]
    assert {threat.visibility for threat in made} == {"hidden"}
    assert seen_by(rook).all(Threat) == []
    with refused("needs-answer"):
        game.threat("  ")
    with refused("mc-only"):
        rook.do("add-threat", {"name": "Mine"}, form="npc")


def test_a_front_holds_threats_which_outlive_it(game, mc):
    front = game.threat("Drought", "front", scarcity="Thirst", dark_future="Dust", stakes="Who?")
    cult = game.threat("Choir", "threat", front=front.id, impulse="cult")
    assert front.fields == {"scarcity": "Thirst", "dark_future": "Dust", "stakes": "Who?"}
    assert (cult.front, cult.fields) == (front.id, {"impulse": "cult"})
    mc.do("delete-threat", threat=front.id)
    assert fresh(game, cult).front == ""


def test_there_are_eight_scarcities_and_five_kinds_of_six_impulses(game):
    rules = game.table.rules
    assert len(rules.forms["front"].fields["scarcity"].options) == 8
    assert [len(kind.impulses) for kind in rules.threats.types.values()] == [6] * 5


def test_threats_are_reordered_and_archived(game, rook, mc):
    game.threat("First", visibility="shown")
    second = game.threat("Second", visibility="shown")
    for _ in range(2):
        mc.do("move-threat", threat=second.id, step=-1)
    assert names(threats.ordered(game.table)) == ["Second", "First"]
    mc.do("archive-threat", threat=second.id, archived=True)
    assert names(seen_by(rook).all(Threat)) == ["First"]


def test_players_see_a_name_or_its_progress_and_only_segments_reached(game, rook, mc):
    flood = game.threat("Flood", "countdown", segment0="Rain", segment1="Breach", text="Sabotage")
    mark(game, flood)
    assert game.said == "Flood 0:00 → 3:00\nRain"
    mc.do("show-threat", threat=flood.id, visibility="named")
    (seen,) = seen_by(rook).all(Threat)
    assert (seen.name, seen.tracks, seen.segments) == ("Flood", {}, [])
    mc.do("show-threat", threat=flood.id, visibility="shown")
    (seen,) = seen_by(rook).all(Threat)
    assert (seen.tracks, seen.segments, seen.text) == ({"countdown": 1}, ["Rain"], "")


@pytest.mark.parametrize("secret", ["hidden", "named", "archived"])
def test_nothing_done_to_or_by_a_secret_threat_names_it_to_players(db, game, rook, mc, secret):
    shed = game.threat("Marker shed", "building", visibility="shown")
    npc = game.threat("Marker", harm=1, tags="marker", visibility="shown", has_countdown="yes")
    mark(game, npc)
    marked = game.last_live_entry
    start_battle(game, 3, [npc])
    for threat in (shed, npc):
        if secret == "archived":
            mc.do("archive-threat", threat=threat.id, archived=True)
        else:
            mc.do("show-threat", threat=threat.id, visibility=secret)
    since = game.entries.last().number
    mc.undo(marked)
    mark(game, npc)
    mc.do("edit-threat", {"armor": 1}, threat=npc.id)
    if secret != "archived":
        deal(game, npc, rook, harm=1)
        deal(game, shed, harm=4, **{f"inside:{shed.id}": rook.id})
        deal(game, rook, source=npc.id)
        assert overheard(game, rook, since).count("Harm to Rook") == 3
    tick(game)
    mc.answer("fire")
    mc.do("give-suit", holder=npc.id)
    mc.do("end-battle")
    assert "marker" not in overheard(game, rook, since).lower()


def test_a_shown_npcs_weapon_and_suit_stay_with_the_mc(db, game, rook, mc):
    npc = game.threat("Dremmer", harm=2, tags="marker", visibility="shown")
    mc.do("give-suit", holder=npc.id)
    deal(game, rook, source=npc.id)
    heard = overheard(game, rook)
    assert "From Dremmer" in heard
    assert ("marker" in heard, "suit" in heard, seen_by(rook).all(Walkingsuit)) == (
        False,
        False,
        [],
    )


def test_a_player_cannot_tell_a_hidden_threat_from_none(game, rook):
    for holder in (game.threat("Marker").id, "threat-999"):
        with refused("gone"):
            rook.do("mark", holder=holder, track="countdown")


def test_unticking_a_countdown_ends_it_and_keeps_its_texts_for_later(game, mc):
    cult = game.threat("Cult", "threat", has_countdown="yes", segment0="They gather")
    mc.do("mark", holder=cult.id, track="countdown", to=2)
    mc.do("edit-threat", {"segment0": "They gather"}, threat=cult.id)
    assert (fresh(game, cult).has_countdown, game.track(cult, "countdown")) == (False, 0)
    mc.do("edit-threat", {"name": "The cult"}, threat=cult.id)
    assert not fresh(game, cult).has_countdown
    mc.do("edit-threat", {"has_countdown": "yes"}, threat=cult.id)
    assert (fresh(game, cult).has_countdown, fresh(game, cult).segments[0]) == (True, "They gather")


def test_writing_a_segment_starts_a_countdown_and_nothing_else_does(game):
    assert game.threat("Dremmer", "npc", segment0="He loses patience").has_countdown
    assert not game.threat("Cult", "threat").has_countdown
