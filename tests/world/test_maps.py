"""Maps, their strokes and their pins, as seats meet them."""

import json

import pytest

from play.exports import writing
from rules.engine.state.pieces import Map, Pin, Threat
from tests.pictures.files import fetch, sent_by
from tests.rules.helpers import refusal
from tests.visitors import OpenPages, Visitor
from tests.worlds import exported, restored
from world.maps import strokes

LINE = {"size": 40, "points": "100 100 50 -20"}


@pytest.fixture
def coast(game):
    game.mc.do("add-map", {"name": "The coast"})
    return game.table.all(Map)[-1].id


def draw(person, map_id, key, secret=0, **look):
    person.do("draw", LINE | {"key": key, **look}, map_id=map_id, secret=secret)


def layers(person, map_id, **turns):
    return Visitor(person.seat).open(f"maps/{map_id}/strokes/", **turns).json()["layers"]


def keys(person, map_id):
    """Those that stand, from the bottom to the top."""
    rows = [sorted(layer["strokes"], key=lambda row: row[2]) for layer in layers(person, map_id)]
    return [row[0] for layer in rows for row in layer]


def pin(person, map_id, x=0, y=0, **answers):
    person.do("add-pin", answers, map_id=map_id, x=x, y=y)
    return person.table.all(Pin)[-1].id


def shown(person, later):
    page = "dashboard" if person.seat.is_mc else "character"
    return "".join(Visitor(person.seat).open("poll/", page=page, later=later).json()["later"])


def test_a_stroke_lands_once_and_leaves_the_snapshot_and_the_journal_alone(game, rook, coast):
    before, entries = game.snapshot, game.entries.count()
    for key in "aba":
        draw(rook, coast, key)
    assert keys(game.mc, coast) == ["a", "b"]
    assert game.snapshot is before
    assert game.entries.count() == entries


def test_late_copies_of_a_stroke_or_of_its_erasing_change_nothing(game, rook, marlow, coast):
    draw(rook, coast, "a")
    for eraser in (marlow, rook):
        eraser.do("flip-strokes", {"strokes": "a:0"}, map_id=coast)
    draw(rook, coast, "a")
    assert keys(rook, coast) == []
    marlow.do("flip-strokes", {"strokes": "a:1"}, map_id=coast)
    rook.do("flip-strokes", {"strokes": "a:0"}, map_id=coast)
    assert keys(rook, coast) == ["a"]


def test_a_page_gets_only_what_changed_since_its_turn(rook, coast):
    for key in "ab":
        draw(rook, coast, key)
    turn = layers(rook, coast)[0]["turn"]
    assert layers(rook, coast, open=turn)[0]["strokes"] == []
    draw(rook, coast, "c")
    rook.do("flip-strokes", {"strokes": "a:0"}, map_id=coast)
    [news] = layers(rook, coast, open=turn)
    assert sorted(row[:2] for row in news["strokes"]) == [["a", 1], ["c", 0]]
    assert news["standing"] == 2
    # A page that is ahead of a restored backup starts again.
    [whole] = layers(rook, coast, open=news["turn"] + 1)
    assert (whole["since"], len(whole["strokes"])) == (0, 2)


def test_nothing_that_a_player_gets_tells_of_the_mcs_layer(game, rook, coast):
    draw(rook, coast, "a")
    before = layers(rook, coast, secret=0)
    draw(game.mc, coast, "b", secret=1)
    game.mc.do("ping", map_id=coast, x=1, y=1, secret=1)
    assert layers(rook, coast, secret=0) == before
    assert refusal(draw, rook, coast, "c", secret=1) == "mc-only"
    assert refusal(rook.do, "flip-strokes", {"strokes": "b:0"}, map_id=coast, secret=1) == "mc-only"
    rook.do("flip-strokes", {"strokes": "b:0"}, map_id=coast)
    assert keys(game.mc, coast) == ["a", "b"]


def test_a_hidden_map_and_its_picture_and_pins_are_as_if_they_were_not_there(game, rook, coast):
    picture, visitor = sent_by(game.mc.seat), Visitor(rook.seat)
    game.mc.do("map-picture", map_id=coast, picture=picture)
    pinned = pin(game.mc, coast, figure=rook.id)
    assert fetch(visitor, picture).status_code == 200
    game.mc.do("show-map", map_id=coast, shown=0)
    assert fetch(visitor, picture).status_code == 404

    def answers(map_id, pin_id):
        found = [visitor.open(f"maps/{map_id}/{part}/") for part in ("strokes", "pins")]
        for action in ("draw", "ping", "add-pin", "edit-map", "move-pin", "remove-pin"):
            found.append(visitor.tap(action, LINE, map_id=map_id, pin=pin_id, x=1, y=1))
        return [(each.status_code, each.get("Sitch-Refusal")) for each in found]

    assert answers(coast, pinned) == answers("map-999", "pin-999") == [(422, "gone")] * 8
    assert "The coast" not in shown(rook, f"map:{coast} pins:{coast}")


def test_a_locked_map_takes_only_pings_from_players(game, rook, coast):
    draw(rook, coast, "a")
    pinned = pin(rook, coast, figure=rook.id)
    game.mc.do("lock-map", map_id=coast, locked=1)
    draw(rook, coast, "a")
    assert refusal(draw, rook, coast, "b") == "locked"
    assert refusal(rook.do, "flip-strokes", {"strokes": "a:0"}, map_id=coast) == "locked"
    assert refusal(rook.do, "move-pin", pin=pinned, x=5, y=5) == "locked"
    rook.do("ping", map_id=coast, x=7, y=8)
    draw(game.mc, coast, "c")
    assert [(p["name"], p["x"], p["y"]) for p in layers(game.mc, coast)[0]["pings"]] == [
        ("Rook", 7, 8)
    ]
    assert keys(rook, coast) == ["a", "c"]


def test_a_bad_stroke_is_refused_with_its_cause(rook, coast):
    faults = [
        {"points": each} for each in ("", "1", "1 2 3", "1.5 2", "60000 0 1 0", "0 0 " * 1001)
    ]
    faults += [{"size": 0}, {"ink": "plaid"}, {"shape": "label"}, {"text": "Words"}]
    faults += [{"shape": "label", "text": "x" * 81}, {"pressures": "a"}]
    assert {refusal(draw, rook, coast, "a", **fault) for fault in faults} == {"bad-stroke"}
    assert keys(rook, coast) == []


def test_a_full_map_says_so_and_erasing_or_deleting_makes_room(monkeypatch, game, rook, coast):
    monkeypatch.setattr(strokes, "MOST_STROKES", 2)
    # Each of these weighs 114.
    monkeypatch.setattr(strokes, "LAYER_BYTES", 300)
    monkeypatch.setattr(strokes, "CAMPAIGN_BYTES", 400)
    for key in "ab":
        draw(rook, coast, key)
    assert refusal(draw, rook, coast, "c") == "at-limit"
    rook.do("flip-strokes", {"strokes": "a:0"}, map_id=coast)
    draw(rook, coast, "c")
    assert keys(rook, coast) == ["b", "c"]
    rook.do("add-map")
    other = game.table.all(Map)[-1].id
    draw(rook, other, "d")
    assert refusal(draw, rook, other, "e") == "at-limit"
    game.mc.do("delete-map", map_id=coast)
    draw(rook, other, "e")
    assert keys(rook, other) == ["d", "e"]


def test_no_undo_loses_a_drawing(game, rook, coast):
    made = game.entries.last()
    for key in "abc":
        draw(rook, coast, key)
    assert refusal(game.mc.undo, made) == "undo-blocked"
    rook.do("flip-strokes", {"strokes": "a:0"}, map_id=coast)
    rook.do("flip-strokes", {"strokes": "b:0 c:0"}, map_id=coast)
    game.mc.do("bring-back-strokes", map_id=coast)
    pin(rook, coast, figure=rook.id)
    game.mc.do("delete-map", map_id=coast)
    copy = restored(exported(game, writing.as_zip))
    for each in (game, copy):
        assert not each.table.all(Pin)
        each.mc.undo()
        assert (keys(each.mc, coast), len(each.table.all(Pin))) == (["b", "c"], 1)


@pytest.mark.parametrize("write", [writing.as_json, writing.as_zip])
def test_an_export_holds_both_layers_in_order(game, rook, coast, write):
    draw(rook, coast, "z", ink="red", pressures="37")
    draw(game.mc, coast, "s", secret=1, shape="label", text="Ümlaut 🐬")
    draw(rook, coast, "a", shape="area")
    copy = restored(exported(game, write))

    def looks(table):
        return [[[r[0], *r[3:]] for r in sorted(x["strokes"])] for x in layers(table.mc, coast)]

    assert looks(copy) == looks(game)
    draw(copy.people["Rook"], coast, "m")
    assert keys(copy.people["Rook"], coast) == ["z", "a", "m"]


def test_a_file_with_a_bad_stroke_is_refused(game, rook, coast):
    draw(rook, coast, "a")
    file = json.loads(exported(game))
    [good] = file["strokes"]
    faults = [{"points": "x"}, {"map": "map-9999"}, {"seat": "seat-99"}, {"more": 1}]
    for bad in ([good, good], [7], *([good | fault] for fault in faults)):
        assert refusal(restored, json.dumps(file | {"strokes": bad})) == "damaged-file"


def test_pinning_a_new_name_makes_the_place_and_a_known_one_moves_its_pin(game, rook, coast):
    pin(rook, coast, line="The ferry, runs at dawn")
    pin(game.mc, coast, 900, 700, line="the FERRY")
    [ferry], [pinned] = game.table.all(Threat), game.table.all(Pin)
    assert (ferry.name, ferry.about, ferry.is_known) == ("The ferry", "Runs at dawn", True)
    assert (pinned.figure, pinned.x, pinned.y) == (ferry.id, 900, 700)
    assert "On the map" not in Visitor(rook.seat).open().text
    game.mc.do("go-to", threat=ferry.id)
    assert "On the map The coast" in Visitor(rook.seat).open().text


def test_a_pin_comes_and_goes_on_open_pages_with_whom_it_stands_for(game, rook, coast):
    choir = game.threat("The choir", has_countdown="yes")
    pinned = pin(game.mc, coast, figure=choir.id)
    pages = OpenPages(rook.seat)
    assert pinned not in pages.html
    game.mc.do("move-pin", pin=pinned, x=5, y=5)
    assert pages.frames() == []
    game.mc.do("show-threat", threat=choir.id, visibility="named")
    assert f'id="{pinned}"' in "".join(pages.frames())
    assert "meter" not in shown(rook, f"map card:{choir.id}")
    game.mc.do("show-threat", threat=choir.id, visibility="shown")
    for later in ("map", f"card:{choir.id}"):
        assert 'aria-valuetext="0:00"' in shown(rook, later)
    game.mc.do("hide-pin", pin=pinned, hidden=1)
    assert pinned not in shown(rook, "map pins")
    game.mc.do("delete-threat", threat=choir.id)
    assert not game.table.all(Pin)


def test_pinning_someone_tells_a_player_nothing_of_their_secret_pin(game, rook, marlow, coast):
    secret = pin(game.mc, coast, 5000, 5000, figure=marlow.id, hidden="yes")
    assert pin(rook, coast, figure=marlow.id) != secret
    assert game.table.get(Pin, secret).x == 5000
    game.mc.do("hide-pin", pin=secret, hidden=0)
    assert [each.id for each in game.table.all(Pin)] == [secret]


def test_an_image_without_secrets_has_the_pins_as_players_see_them(game, rook, coast):
    for name, visibility in (("Unseen", "hidden"), ("Heard of", "named")):
        pin(game.mc, coast, figure=game.threat(name, visibility=visibility, has_countdown="yes").id)
    pin(game.mc, coast, figure=rook.id, hidden="yes")

    def listed(person, **args):
        return Visitor(person.seat).open(f"maps/{coast}/pins/", **args).json()["pins"]

    assert listed(game.mc) == listed(rook, secrets=1)
    assert [(each["name"], each["countdown"]) for each in listed(game.mc)] == [("Heard of", None)]
    assert [each["secret"] for each in listed(game.mc, secrets=1)] == [True, False, True]


def test_a_pin_is_found_and_moved_in_words(game, rook, marlow, coast):
    beside, moved = (
        pin(rook, coast, 10_000, 1500, figure=marlow.id),
        pin(rook, coast, figure=rook.id),
    )
    assert "Rook. In the north-west" in shown(rook, "map")
    rook.do("step-pin", {"side": "south", "of": beside}, pin=moved)
    assert "In the east, south of Marlow" in shown(rook, "pins")


def test_search_finds_maps_and_labels(game, rook, coast):
    draw(rook, coast, "a", shape="label", text="Shallow reef")
    draw(game.mc, coast, "b", secret=1, shape="label", text="Mined reef")
    found = Visitor(rook.seat).open("search/", q="reef").text
    assert "Shallow reef" in found
    assert "Mined" not in found
    assert f"map={coast}" in Visitor(rook.seat).open("search/", q="coast").text


def test_the_mc_stays_on_the_map_that_they_hide(game, rook, coast):
    game.mc.do("add-map", {"name": "The hills"})
    game.mc.do("show-map", map_id=coast, shown=0)
    assert "Map: The coast" in shown(game.mc, "map")
    assert "Map: The hills" in shown(rook, "map")


@pytest.mark.parametrize("by_undo", [False, True])
def test_the_log_forgets_a_map_or_a_pin_that_was_shown_by_a_slip(
    game, rook, marlow, coast, by_undo
):
    secret = pin(game.mc, coast, figure=marlow.id, hidden="yes")
    game.mc.do("add-map", {"name": "The pit", "hidden": "yes"})
    pit = game.table.all(Map)[-1].id

    def told():
        return " ".join(entry.title for entry in game.entries.seen_by(rook.seat))

    game.mc.do("call-to-map", map_id=pit)
    assert "The pit" in told()
    game.mc.undo() if by_undo else game.mc.do("show-map", map_id=pit, shown=0)
    game.mc.do("hide-pin", pin=secret, hidden=0)
    assert "Pinned Marlow" in told()
    game.mc.undo() if by_undo else game.mc.do("hide-pin", pin=secret, hidden=1)
    assert "The pit" not in told()
    assert "Pinned Marlow" not in told()
    assert "The coast" in told()


def test_undo_is_no_way_onto_a_locked_or_hidden_map(game, rook, coast):
    rook.do("move-pin", pin=pin(rook, coast, figure=rook.id), x=5, y=5)
    moved = game.entries.last()
    game.mc.do("lock-map", map_id=coast, locked=1)
    assert refusal(rook.undo, moved) == "locked"
    game.mc.do("lock-map", map_id=coast, locked=0)
    game.mc.do("show-map", map_id=coast, shown=0)
    assert refusal(rook.undo, moved) == "gone"
    game.mc.undo(moved)
    assert (game.table.all(Pin)[0].x, game.entries.last().audience) == (0, "mc")


def test_a_deleted_map_comes_back_without_those_who_were_deleted_since(game, rook, coast):
    pin(game.mc, coast, line="The ferry")
    [ferry], stays = game.table.all(Threat), pin(rook, coast, figure=rook.id)
    game.mc.do("edit-map", {"name": "The coast", "place": ferry.id}, map_id=coast)
    draw(rook, coast, "a")
    game.mc.do("delete-map", map_id=coast)
    deleted = game.entries.last()
    game.mc.do("delete-threat", threat=ferry.id)
    game.mc.undo(deleted)
    assert (keys(rook, coast), game.table.get(Map, coast).place) == (["a"], "")
    assert [each.id for each in game.table.all(Pin)] == [stays]


def test_someone_deleted_comes_back_without_a_map_that_was_deleted_since(game, rook, coast):
    game.mc.do("remove-pin", pin=pin(rook, coast, figure=rook.id))
    unpinned, choir = game.entries.last(), game.threat("The choir")
    pin(game.mc, coast, figure=choir.id)
    game.mc.do("delete-threat", threat=choir.id)
    deleted = game.entries.last()
    game.mc.do("delete-map", map_id=coast)
    game.mc.undo(deleted)
    assert ([each.name for each in game.table.all(Threat)], game.table.all(Pin)) == (
        ["The choir"],
        [],
    )
    assert refusal(game.mc.undo, unpinned) == "undo-needs-what-is-gone"


def test_slashes_keep_a_pin_secret_and_a_hidden_place_has_one_pin(game, rook, marlow, coast):
    assert refusal(pin, rook, coast, line="// Marlow") == "mc-only"
    pin(game.mc, coast, line="// Marlow")
    assert [each.hidden for each in game.table.all(Pin)] == [True]
    first = pin(game.mc, coast, line="The lair", hidden="yes")
    assert pin(game.mc, coast, 70, 70, line="The lair", hidden="yes") == first
    assert game.table.get(Pin, first).x == 70


def test_no_undo_pins_someone_twice(game, rook, coast):
    rook.do("remove-pin", pin=pin(rook, coast, figure=rook.id))
    removed = game.entries.last()
    game.mc.do("hide-pin", pin=pin(rook, coast, figure=rook.id), hidden=1)
    hid = game.entries.last()
    pin(rook, coast, figure=rook.id)
    assert refusal(rook.undo, removed) == refusal(game.mc.undo, hid) == "invariant"


def test_what_was_erased_while_a_map_was_hidden_stays_on_the_server(game, rook, coast):
    draw(rook, coast, "a")
    turn = layers(rook, coast)[0]["turn"]
    game.mc.do("show-map", map_id=coast, shown=0)
    draw(game.mc, coast, "b", shape="label", text="Ambush", points="777 777")
    game.mc.do("flip-strokes", {"strokes": "b:0"}, map_id=coast)
    game.mc.do("show-map", map_id=coast, shown=1)
    [[key, flips, _made]] = layers(rook, coast, open=turn)[0]["strokes"]
    assert (key, flips) == ("b", 1)
