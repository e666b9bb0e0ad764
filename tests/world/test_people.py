"""One line makes a person. Who may see and change what of them."""

import pytest

from rules.engine.figures import faces, scenes
from rules.engine.running import people
from rules.engine.running.people import Typed
from rules.engine.state.pieces import Threat
from rules.schema.faces import COLOURS
from tests.dungeon.helpers import DW
from tests.memory import MemoryGame, rules_of
from tests.rules.helpers import deal, fresh, names, refused, seen_by
from tests.table import AW, EPU

FOSTER = "Foster, Dremmer's envoy // stalling while the riders circle"


@pytest.fixture
def game():
    return MemoryGame()


@pytest.fixture
def rook(game):
    return game.blank("Rook")


def add(person, line, **more):
    person.do("add-person", {"line": line, **more})
    return person.table.all(Threat)[-1]


def said_openly(game):
    return [line["text"] for line in game.history[-1].lines if not line["audience"]]


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        (FOSTER, Typed("Foster", "Dremmer's envoy", "Stalling while the riders circle")),
        ("  Tum Tum ", Typed("Tum Tum")),
        ("Mice//in the pipes", Typed("Mice", "", "In the pipes")),
        ("//Mice, thief", Typed("Mice", "Thief", hidden=True)),
        ("Two-Stroke — fixes bikes, badly", Typed("Two-Stroke", "Fixes bikes, badly")),
        ("Ox (He/Him), cook", Typed("Ox", "Cook", pronouns="he/him")),
        ("Ivy, she/they, scout", Typed("Ivy", "Scout", pronouns="she/they")),
        ("Lu (fae / faer)", Typed("Lu", pronouns="fae/faer")),
        ("Jo (he), guard", Typed("Jo", "Guard", pronouns="he")),
        ("Bo, fixes any/all engines", Typed("Bo", "Fixes any/all engines")),
        ("Dial, see https://a.example/b // spy", Typed("Dial", "See https://a.example/b", "Spy")),
        ("老王\uff0c厨子", Typed("老王", "厨子")),
    ],
)
def test_a_line_is_read_as_people_type_it(line, typed):
    assert people.read(line) == typed


@pytest.mark.parametrize(
    ("line", "code"),
    [(" ", "needs-answer"), (", the envoy", "needs-answer"), ("x" * 81, "too-long")],
)
def test_a_line_without_a_fit_name_is_refused(game, line, code):
    with refused(code):
        add(game.mc, line)


def test_a_person_is_shown_and_in_the_scene_at_once_without_their_secret(game, rook):
    add(game.mc, FOSTER)
    [foster] = scenes.others(seen_by(rook))
    assert (foster.name, foster.about, foster.text) == ("Foster", "Dremmer's envoy", "")
    assert said_openly(game) == ["New: Foster · Dremmer's envoy"]


def test_one_added_hidden_is_in_only_the_mcs_scene_or_in_none(game, rook):
    add(game.mc, "Mice", hidden="yes")
    assert said_openly(game) == []
    game.mc.do("add-person", {"line": "//Dremmer"}, offstage=1)
    assert (names(scenes.others(game.table)), seen_by(rook).all(Threat)) == (["Mice"], [])


def test_a_name_typed_again_brings_that_person_back_and_loses_nothing(game):
    foster = add(game.mc, FOSTER)
    with refused("name-taken"):
        add(game.mc, "foster")
    game.mc.do("set-present", figure=foster.id, present=0)
    again = add(game.mc, "FÓSTER, limps now // wants out")
    assert (again.id, again.present, again.about) == (foster.id, True, "Dremmer's envoy")
    assert (again.page, again.text) == ("Limps now", f"{foster.text}\n\nWants out")


def test_a_line_in_secret_about_someone_known_stays_secret(game, rook):
    foster = add(game.mc, "Foster")
    add(game.mc, "//Foster, a traitor")
    seen = seen_by(rook).get(Threat, foster.id)
    assert (seen.about, seen.page, fresh(game, foster).text) == ("", "", "A traitor")
    assert said_openly(game) == []


def test_typing_a_prepared_name_shows_the_person_and_not_their_countdown(game, rook):
    dremmer = game.threat("Dremmer", "npc", segment0="He closes the road")
    add(game.mc, "Dremmer")
    seen = seen_by(rook).get(Threat, dremmer.id)
    assert (seen.present, seen.has_countdown, seen.segments) == (True, False, [])


@pytest.mark.parametrize(
    ("line", "args"),
    [
        ("Mice // has the key", {}),
        ("//Mice, has the key", {}),
        ("Mice, has the key", {"offstage": 1}),
    ],
)
def test_a_note_about_someone_hidden_shows_nothing_now_or_later(game, rook, line, args):
    mice = add(game.mc, "//Mice, thief")
    game.mc.do("add-person", {"line": line}, **args)
    assert (said_openly(game), fresh(game, mice).text) == ([], "Has the key")
    add(game.mc, "Mice, a friendly trader")
    seen = seen_by(rook).get(Threat, mice.id)
    assert (seen.about, seen.page) == ("A friendly trader", "")
    assert fresh(game, mice).text == "Has the key\n\nThief"


def test_only_the_mc_brings_back_someone_known_and_only_in_the_open(game, rook):
    dremmer = add(game.mc, "Dremmer, warlord")
    game.mc.do("set-present", figure=dremmer.id, present=0)
    add(game.mc, "//Dremmer, watching")
    add(rook, "Dremmer, a coward")
    assert (fresh(game, dremmer).present, fresh(game, dremmer).page) == (False, "A coward")


def test_the_name_of_a_place_or_of_someone_archived_makes_no_twin(game):
    add(game.mc, "Pump house", **{"as": "place"})
    game.mc.do("archive-threat", threat=add(game.mc, "Ox").id, archived=1)
    for name in ("pump house", "Ox"):
        with refused("name-taken"):
            add(game.mc, name)


def test_a_player_cannot_find_out_a_hidden_name_by_typing_it(game, rook):
    hidden = add(game.mc, "//Mice // in the pipes")
    own = add(rook, "Mice")
    assert own.id != hidden.id
    assert fresh(game, hidden) == hidden


def test_a_characters_name_makes_no_second_person(game, rook):
    with refused("name-taken"):
        add(game.mc, "rook, a stranger")
    game.mc.do("set-present", figure=rook.id, present=0)
    game.mc.do("add-person", {"line": "Rook"})
    assert (names(scenes.everyone(game.table)), game.table.all(Threat)) == (["Rook"], [])


def test_a_player_describes_only_those_they_added_and_their_secret_goes_to_the_mc(game, rook):
    foster, sister = add(game.mc, FOSTER), add(rook, "Ash, my sister // she is lying")
    assert sister.text == "From Rook: She is lying"
    rook.do("edit-person", {"name": "Ashe", "text": "Mine now"}, person=sister.id)
    assert (fresh(game, sister).name, fresh(game, sister).text) == ("Ashe", sister.text)
    for action, args in ("edit-person", {"person": foster.id}), ("choose-face", {"who": foster.id}):
        with refused("not-yours"):
            rook.do(action, **args)
    with refused("mc-only"):
        add(rook, "//Ghost")


def test_a_players_edit_keeps_a_place_that_they_cannot_see(game, rook):
    lair, _ = (add(game.mc, line, **{"as": "place"}) for line in ("//Lair", "Bar"))
    ash = add(rook, "Ash")
    game.mc.do("edit-person", {"place": lair.id}, person=ash.id)
    rook.do("edit-person", {"about": "My sister", "place": ""}, person=ash.id)
    assert (fresh(game, ash).place, seen_by(rook).get(Threat, ash.id).place) == (lair.id, "")


def test_someone_is_dead_by_hand_or_by_harm_and_can_be_alive_after_all(game):
    ox, ivy = add(game.mc, "Ox"), add(game.mc, "Ivy")
    game.mc.do("set-dead", threat=ox.id, dead=1)
    deal(game, ivy, harm=5)
    assert [people.fate(game.table, fresh(game, each)) for each in (ox, ivy)] == ["Dead", "Dead"]
    for each in (ox, ivy):
        game.mc.do("set-dead", threat=each.id, dead=0)
        assert not people.is_dead(game.table, fresh(game, each))


def test_suggested_names_leave_out_those_in_use_as_far_as_one_knows(game, rook):
    first, second = game.table.rules.names[:2]
    add(game.mc, first.upper())
    add(game.mc, f"//{second}")
    assert not {first, second} & set(people.unused_names(game.table))
    assert people.unused_names(seen_by(rook))[0] == second


def test_a_warlord_is_a_person_to_players_and_a_landscape_a_place(game, rook):
    for name, impulse in ("Dremmer", "dictator"), ("Levee", "maze"), ("Choir", "cult"):
        game.threat(name, "threat", impulse=impulse, visibility="shown")
    seen = seen_by(rook)
    assert [each.form for each in seen.all(Threat)] == ["npc", "place", "group"]
    for each in seen.all(Threat):
        assert faces.of(seen.rules, each) == faces.of(seen.rules, fresh(game, each))


def test_newcomers_get_different_faces_and_words_suggest_an_emblem(game):
    cast = [add(game.mc, f"Extra {n}") for n in range(len(COLOURS))]
    assert len({each.colour for each in cast}) == len({each.emblem for each in cast}) == len(cast)
    assert add(game.mc, "The old pump", **{"as": "place"}).emblem == "water-tower"
    assert add(game.mc, "Ox // a cook").emblem != "cook"


@pytest.mark.parametrize("key", [AW, EPU, DW])
def test_each_playbook_has_its_own_emblem(key):
    emblems = [playbook.emblem for playbook in rules_of(key).playbooks.values()]
    assert all(emblems)
    assert len(set(emblems)) == len(emblems)


def test_a_character_wears_their_playbooks_emblem_until_they_choose_another(game):
    rook = game.player("Rook", "gunlugger")
    rook.do("choose-face", {"colour": "red", "pronouns": "she/her"}, who=rook.id)
    assert (faces.of(game.table.rules, rook.sheet), rook.sheet.emblem) == (("red", "rifle"), "")
    rook.do("choose-face", {"emblem": "fox"}, who=rook.id)
    assert (faces.of(game.table.rules, rook.sheet), rook.sheet.pronouns) == (
        ("red", "fox"),
        "she/her",
    )
