import json
from dataclasses import replace

import pytest

from play.exports import census, files
from rules.engine.relations import hx
from rules.engine.state.pieces import Character, CustomMove, Item, Kit, Note, Prompt, Walkingsuit
from tests.dungeon.casters import cast, in_force, ready, wizard
from tests.dungeon.helpers import DW
from tests.packs.format.test_blanks_and_move_groups import VOWS
from tests.packs.format.test_kit_options import RIGS
from tests.packs.helpers import add
from tests.table import EPU, Game, Person
from tests.visitors import Visitor
from tests.worlds import markers, world

both_formats = pytest.mark.parametrize("ending", ["zip", "json"])


def download(person, ending):
    return Visitor(person.seat).open(f"characters/{person.id}.{ending}")


def file_of(person):
    return download(person, "json").text


def bring(person, file, **form):
    visitor = Visitor(person.seat)
    return visitor.upload(visitor.address("import-character/"), file, **form)


def brought(person, file, **form):
    response = bring(person, file, **form)
    assert response.status_code == 302, response.text
    return Person(person.game, person.seat, response.url.rpartition("=")[2])


def belongings(person):
    kinds = (Walkingsuit, Kit, Item, Note, CustomMove)
    owned = [piece for kind in kinds for piece in person.table.of(kind, person.id)]
    return [replace(person.sheet, id="", seat=""), *(replace(p, id="", owner="") for p in owned)]


@both_formats
def test_a_character_arrives_with_all_that_they_own_and_have_earned(game, ending):
    gabi = world().people["Gabi"]
    gabi.do("mark", holder=gabi.id, track="experience", step=5)
    arrived = brought(game.join("Pat"), download(gabi, ending).content)
    assert belongings(arrived) == belongings(gabi)
    assert {type(piece) for piece in belongings(arrived)} >= {
        Walkingsuit,
        Kit,
        Item,
        Note,
        CustomMove,
    }
    assert "Choose an improvement" in arrived.waiting
    assert any("resupply" in title.lower() for title in arrived.waiting)
    arrived.answer("resupply")
    assert not any("resupply" in title.lower() for title in arrived.waiting)


@pytest.mark.parametrize(
    ("pack", "playbook", "move"), [(VOWS, "knight", "swear"), (RIGS, "carter", "ford")], ids="VR"
)
def test_blanks_copies_and_tags_from_play_arrive(game, pack, playbook, move):
    add(game, pack)
    ysa = game.player("Ysa", playbook, **{"blank:ward": "Moth"})
    ysa.roll(move)
    twin = brought(game.join("Pat"), file_of(ysa), name="Twin")
    assert (twin.sheet.blanks, twin.waiting) == (ysa.sheet.blanks, ysa.waiting)
    assert belongings(twin)[1:] == belongings(ysa)[1:]


@both_formats
def test_a_character_of_many_long_texts_arrives(mc, rook, ending):
    for n in range(40):
        item = {"name": f"Tape {n}", "text": "क" * 20_000}
        rook.do("add-item", item, character=rook.id, group="gear")
    twin = brought(mc, download(rook, ending).content, name="Twin")
    assert belongings(twin)[1:] == belongings(rook)[1:]


@both_formats
def test_a_character_too_large_to_import_is_not_exported(mc, gabi, ending, monkeypatch):
    file = download(gabi, ending).content
    monkeypatch.setattr(files, "CHARACTER", files.CHARACTER._replace(state_megabytes=0.0001))
    for response in (bring(mc, file, name="Twin"), download(gabi, ending)):
        assert (response.status_code, "may hold at most" in response.text) == (422, True)


def test_a_character_is_weighed_by_the_memory_that_an_emoji_costs(mc, rook, monkeypatch):
    plain = "a" * 19_999
    rook.do("add-item", {"name": "Tape", "text": f"{plain}!"}, character=rook.id, group="gear")
    rook.do("write-note", {"text": plain * 2}, book=rook.id)
    monkeypatch.setattr(census, "CHARACTER_MEMORY", 150_000)
    file = file_of(rook)
    brought(mc, file, name="Twin")
    rook.do("write-note", {"base": plain * 2, "text": f"{plain * 2}🐬"}, book=rook.id)
    wide = file.replace(plain * 2, f"{plain * 2}🐬")
    for response in (bring(mc, wide, name="Wide"), download(rook, "zip")):
        assert (response.status_code, "four bytes a letter" in response.text) == (422, True)


def test_a_players_import_takes_the_place_of_their_blank_start_and_can_be_undone(game, gabi):
    other = Game()
    pat = other.join("Pat")
    before = other.table.pieces()
    brought(pat, file_of(gabi))
    assert [(s.name, s.seat) for s in other.table.all(Character)] == [("Gabi", pat.seat.key)]
    pat.undo()
    assert other.table.pieces() == before


def test_hx_is_set_up_with_the_new_table(game, mc, rook):
    gabi = Game().dolphin()
    arrived = brought(mc, file_of(gabi))
    assert arrived.sheet.seat == ""
    # A space marine mammal starts at Hx−2 with everyone, both ways.
    assert arrived.hx(rook) == rook.hx(arrived) == -2


def test_hold_for_a_characters_own_move_follows_the_move(game, mc, rook):
    mc.do("write-move", {"name": "Stare", "owner": rook.id, "10+:effect0": "hold"})
    rook.roll(game.table.all(CustomMove)[0].id, "6 6")
    arrived = brought(mc, file_of(rook), name="Twin")
    assert arrived.sheet.holds == {game.table.of(CustomMove, arrived.id)[0].id: 1}
    assert hx.link(game.table, arrived.id, rook.id)


def test_a_taken_name_is_refused_and_nothing_changes(game, mc, rook):
    version = game.snapshot.campaign.version
    assert "ROOK is at this table already" in bring(mc, file_of(rook), name=" ROOK").text
    assert game.snapshot.campaign.version == version


def test_a_player_imports_no_third_character(rook):
    brought(rook, file_of(rook), name="Second")
    assert "at most 2 characters" in bring(rook, file_of(rook), name="Third").text


def test_another_games_character_is_refused(rook):
    response = bring(Game(EPU).mc, file_of(rook))
    assert response.status_code == 422
    assert "is for Apocalypse World, and this table plays Eclipse Phase" in response.text


def test_a_missing_playbook_is_named_and_the_character_kept(game, mc, rook):
    brought(mc, file_of(rook).replace('"blank"', '"tide-witch"'), name="Twin")
    assert "lack the playbook “Tide witch”" in game.said


def test_keys_edited_by_hand_are_read_in_any_case(mc, rook):
    file = file_of(rook).replace('"blank"', '" Blank"').replace('"cool": 0', '"Cool": "2"')
    twin = brought(mc, file, name="Twin")
    assert (twin.sheet.playbook, twin["cool"]) == ("blank", 2)


def test_an_unfinished_character_is_not_exported(game):
    assert "Finish creating this character" in file_of(game.join("Pat"))


@pytest.mark.parametrize("kind", [Note, Prompt])
def test_a_file_cannot_bring_what_belongs_to_the_table(mc, rook, kind):
    file = json.loads(file_of(rook))
    given = {"asks": "go-round", "lasting": True} if kind is Prompt else {"readers": "mc"}
    file["pieces"].append({"id": f"{kind.kind}-99", "owner": rook.id, **given})
    assert "not something that the character carries" in bring(mc, json.dumps(file)).text


def test_ids_in_a_file_cannot_reach_the_secrets_of_the_new_table():
    game = world()
    gabi = game.people["Gabi"]
    secret = game.table.all(CustomMove)[0]
    file = json.loads(file_of(gabi))
    file["pieces"][0] |= {"moves": [secret.id], "holds": {secret.id: 1}}
    for prompt in (piece for piece in file["pieces"] if piece.get("scene")):
        prompt["scene"] |= {"actor": secret.owner, "move": secret.id}
        prompt["data"]["choice"] = f"{secret.id}/10+"
    twin, visitor = brought(gabi, json.dumps(file), name="Twin"), Visitor(gabi.seat)
    seen = [visitor.open(character=twin.id), visitor.ask("edit-moves", character=twin.id)]
    assert [response.status_code for response in seen] == [200, 200]
    assert not markers("".join(response.text for response in seen))


def test_a_caster_arrives_with_their_spells(db):
    ysolde = wizard(Game(DW))
    cast(ysolde, "invisibility", 7, ysolde)
    ysolde.answer("wizard-price", picks="lost")
    other = Game(DW)
    other.join("Ada")
    arrived = brought(other.join("Pat"), file_of(ysolde))
    assert (ready(arrived), in_force(arrived)) == ({"magic-missile": 1}, ["Invisibility on Ysolde"])
