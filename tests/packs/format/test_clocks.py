"""A clock has any length and its own labels, and death comes where the pack says."""

import pytest

from rules.engine.core import clocks, tracks
from rules.engine.state.pieces import Threat
from tests.memory import MemoryGame
from tests.packs.helpers import add, extension, ferry_with, loaded, refusal_of
from tests.rules.helpers import deal, fire_on, preview, refused, start_battle, tick

SEVEN = extension("seven", "tracks: {harm: {max: 7, captions: {}}}\nharm: {debilities: []}")
FATAL = extension("fatal", "tracks: {harm: {max: 4}}\nharm: {dies_at: 4, debilities: []}")
SKIRMISH = extension("skirmish", "battle: {clock: {labels: [Contact, Melee, Rout]}}")
DUSK = extension(
    "dusk",
    """tracks:
  dusk:
    name: Dusk
    common: true
    labels: [Day, Shadows, Nightfall]
    triggers: [{event: dusk fills, effects: [{mark: barter}]}]""",
)


def test_a_countdown_is_as_long_as_its_labels_and_fills_there():
    game = MemoryGame(packs=[DUSK])
    rook = game.blank("Rook")
    rook.set(dusk=2)
    assert (game.said, rook["barter"]) == ("Rook: Dusk 0/3 → Shadows", 0)
    rook.set(dusk=6)
    assert (rook["dusk"], rook["barter"]) == (3, 1)


@pytest.mark.parametrize(
    ("track", "taken", "state"),
    [
        ("{max: 7, shape: boxes, captions: {}}", 4, "4 harm in all"),
        ("{max: 7, shape: boxes, captions: {0: okay, 4: unstable}}", 4, "unstable"),
        ("{max: 8, captions: {}}", 4, "4/8"),
        ("{labels: [Grazed, Bleeding, Down], max: 3, captions: {}}", 2, "Bleeding"),
        ("{captions: {}}", 4, "10:00"),
    ],
)
def test_harm_is_worded_as_its_own_track_reads(track, taken, state):
    game = MemoryGame(packs=[extension("ours", f"tracks: {{harm: {track}}}")])
    assert preview(game, game.blank("Rook"), harm=taken).splitlines()[0].endswith(f"; {state}")


def test_by_default_death_is_one_past_the_end_of_the_harm_track():
    game = MemoryGame(packs=[SEVEN])
    rook = game.blank("Rook")
    deal(game, rook, harm=7, skip="yes")
    assert (rook["harm"], rook["dead"]) == (7, False)
    with refused("down"):
        rook.roll("act-under-fire")
    assert "past 7/7, dead" in preview(game, rook, harm=1)
    deal(game, rook, harm=1)
    assert rook["dead"]


def test_death_on_the_track_comes_by_a_blow_or_a_mark_and_goes_with_the_mark():
    game = MemoryGame(packs=[FATAL])
    rook, ash = game.blank("Rook"), game.blank("Ash")
    deal(game, rook, harm=4)
    ash.set(harm=4)
    assert (rook["dead"], ash["dead"]) == (True, True)
    ash.set(harm=3)
    assert not ash["dead"]


def test_a_battle_runs_on_the_packs_own_clock():
    game = MemoryGame(packs=[SKIRMISH])
    game.mc.do("start-battle")
    for seen in range(3):
        game.mc.do("next-tick", seen=seen)
    assert "Battle Melee → Rout" in game.said
    with refused("battle-over"):
        game.mc.do("next-tick", seen=3)


@pytest.mark.parametrize(
    ("battle", "incidental", "concentrated"),
    [
        ("{clock: {labels: [Contact, Melee, Rout]}}", 2, 1),
        ("{clock: {max: 8}}", 4, 4),
        ("{clock: {max: 1}}", 0, 1),
        ("{clock: {max: 4}, concentrated_from: 1}", 1, 3),
    ],
)
def test_fire_is_concentrated_from_halfway_unless_a_pack_says(battle, incidental, concentrated):
    game = MemoryGame(packs=[extension("short", f"battle: {battle}")])
    rook = game.blank("Rook")
    start_battle(game)
    for fire in ["incidental"] * incidental + ["concentrated"] * concentrated:
        assert fire_on(rook) == fire
        tick(game)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("harm: {dies_at: 8}", "`dies_at` is at most 7"),
        ("tracks: {harm: {max: 4}}\nharm: {dies_at: 6}", "`dies_at` is at most 5"),
        ("battle: {clock: {max: 3}, concentrated_from: 3}", "the battle's last tick starts at 2"),
    ],
)
def test_a_mark_that_play_could_never_reach_is_refused(game, body, cause):
    with refused("bad-pack", cause):
        add(game, extension("far", body))


def test_small_blows_add_up_to_a_death_on_a_longer_track():
    game = MemoryGame(packs=[extension("tough", "tracks: {harm: {max: 8}}\nharm: {dies_at: 9}")])
    rook = game.blank("Rook")
    for dead in (False, False, False, False, True):
        deal(game, rook, harm=2, skip="yes")
        assert rook["dead"] == dead


@pytest.mark.parametrize(("length", "last"), [(4, "4/4"), (6, "12:00"), (8, "8/8")])
def test_a_free_countdown_has_the_length_that_was_tapped(length, last):
    game = MemoryGame()
    offered = game.mc.question("add-threat", form="countdown").fields
    assert [o.key for f in offered if f.name == "length" for o in f.options] == [*"468", "other"]
    flood = game.threat("Flood", "countdown", length=length)
    game.mc.do("mark", holder=flood.id, track="countdown", to=99)
    assert game.track(flood, "countdown") == length
    assert game.said.endswith(last)


def test_shortening_a_countdown_keeps_its_later_texts_and_not_its_later_marks():
    game = MemoryGame()
    ten = {"length": "other", "other_length": 10}
    flood = game.threat("Flood", "countdown", labels="Drip, drop\nPour", segment9="End", **ten)
    game.mc.do("mark", holder=flood.id, track="countdown", to=9)
    game.mc.do("edit-threat", ten | {"length": 4}, threat=flood.id)
    assert game.track(flood, "countdown") == 4
    game.mc.do("edit-threat", ten, threat=flood.id)
    flood = game.table.get(Threat, flood.id)
    clock = tracks.spec_of(game.table, flood, "countdown")
    assert [clocks.reading(clock, n) for n in (1, 2, 3)] == ["Drip, drop", "Pour", "3/10"]
    assert flood.segments[9] == "End"
    with refused("too-many-labels"):
        game.threat("Fire", "countdown", length=4, labels="a\nb\nc\nd\ne")


def test_labels_must_fit_and_a_very_long_countdown_becomes_a_counter():
    def dark(fields):
        return ferry_with("    name: Dark\n", f"    name: Dark\n{fields}")

    assert "it has 4 segments, and 2 labels" in refusal_of(dark("    max: 4\n    labels: [a, b]\n"))
    assert loaded(dark("    max: 99\n")).tracks["dark"].shape == "counter"
