"""The scene: its name, its place, who is there, and who was seen in which game session."""

import pytest

from rules.engine.figures import scenes
from rules.engine.running import staging
from rules.engine.state.pieces import Threat
from tests.memory import MemoryGame
from tests.rules.helpers import fresh, names, refused, seen_by
from tests.world.test_people import add, said_openly


@pytest.fixture
def game():
    return MemoryGame()


@pytest.fixture
def rook(game):
    return game.blank("Rook")


def place(game, line):
    return add(game.mc, line, **{"as": "place"})


def test_a_new_scene_has_the_characters_and_only_those_who_are_picked(game, rook):
    foster, _ = add(game.mc, "Foster"), add(game.mc, "Ox")
    mice = add(game.mc, "//Mice")
    answers = {"name": "At dusk", "new_place": "Pump house, feeds three towns"}
    game.mc.do("set-scene", answers | {"present": [rook.id, foster.id, mice.id]}, anew=1)
    assert said_openly(game) == ["Scene: At dusk", "With: Foster"]
    seen = seen_by(rook)
    assert (seen.game.scene, staging.place(seen).about) == ("At dusk", "Feeds three towns")
    assert names(scenes.everyone(seen)) == ["Rook", "Foster"]


def test_a_scene_in_a_hidden_place_does_not_name_it(game, rook):
    lair = place(game, "//Lair")
    game.mc.do("go-to", threat=lair.id)
    assert (said_openly(game), seen_by(rook).game.place) == (["A new scene"], "")
    game.mc.do("show-threat", threat=lair.id, visibility="shown")
    assert seen_by(rook).game.place == lair.id


def test_going_to_a_place_brings_the_living_who_are_found_there(game, rook):
    bar = place(game, "Bar")
    _, tum_tum, keeler = (add(game.mc, name) for name in ("Foster", "Tum Tum", "Keeler"))
    for person in (tum_tum, keeler):
        game.mc.do("edit-person", {"place": bar.id}, person=person.id)
    game.mc.do("set-dead", threat=keeler.id, dead=1)
    game.mc.do("go-to", threat=bar.id)
    assert names(scenes.everyone(game.table)) == ["Rook", "Tum Tum"]
    with refused("not-on-offer"):
        game.mc.do("go-to", threat=keeler.id)
    with refused("not-on-offer"):
        game.mc.do("set-present", figure=bar.id, present=1)


def test_one_whom_a_player_adds_while_the_dialog_is_open_stays(game, rook):
    shown = {"was:present": ["", rook.id], "present": [rook.id]}
    add(rook, "Ash")
    game.mc.do("set-scene", {"name": "Later", **shown})
    assert names(scenes.others(game.table)) == ["Ash"]


def test_a_deleted_place_leaves_the_scene_and_its_people_and_comes_back_on_undo(game):
    bar, ox = place(game, "Bar"), add(game.mc, "Ox")
    game.mc.do("edit-person", {"place": bar.id}, person=ox.id)
    game.mc.do("go-to", threat=bar.id)
    game.mc.do("delete-threat", threat=bar.id)
    assert (game.table.game.place, fresh(game, ox).place) == ("", "")
    game.take_back_newest()
    assert (game.table.game.place, fresh(game, ox).place) == (bar.id, bar.id)


def test_someone_is_seen_in_the_game_sessions_where_the_players_met_them(game, rook):
    game.start_session()
    foster, mice = add(game.mc, "Foster"), add(game.mc, "//Mice")
    game.mc.do("set-present", figure=foster.id, present=0)
    game.end_session()
    game.start_session()
    game.mc.do("show-threat", threat=mice.id, visibility="shown")
    game.end_session()
    game.mc.do("set-present", figure=foster.id, present=1)
    game.start_session()
    seen = {each.name: list(each.sessions) for each in seen_by(rook).all(Threat)}
    assert seen == {"Foster": ["1", "3"], "Mice": ["2", "3"]}


def test_with_200_people_the_dialog_ticks_a_few_and_lists_the_rest(game, rook):
    for n in range(200):
        game.threat(f"Extra {n}", "npc")
    ticks, rest = game.mc.question("set-scene", anew=1).fields[-2:]
    assert (len(ticks.options), len(rest.options)) == (1 + 12, 1 + 188)
    game.mc.do("set-scene", {"also": rest.options[1].key}, anew=1)
    assert names(scenes.others(game.table)) == ["Extra 0"]
