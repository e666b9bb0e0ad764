"""The MC's page of packs."""

import pytest

from rules.engine.state.pieces import Pack
from tests.packs.helpers import COURIER, FERRY, add, extension, upload, words_of
from tests.rules.helpers import refused
from tests.table import Game
from tests.visitors import Visitor

NEEDS_COURIER = extension("rider", "playbooks: {rider: {name: Rider, starting_moves: [deliver]}}")


@pytest.fixture
def page(game):
    return Visitor(game.mc.seat)


def keys(game):
    return [pack.key for pack in game.table.all(Pack)]


def remove(page, game, key):
    (pack,) = game.table.where(Pack, lambda pack: pack.key == key)
    return page.post(page.address("packs/"), {"remove": pack.id}, follow=True)


def test_an_uploaded_playbook_can_be_played_and_read_in_this_campaign_alone(game, page):
    other = Game()
    assert "Added a rule pack: The Courier" in words_of(upload(page, COURIER.encode("utf-16")))
    dash = game.player("Dash", "courier")
    dash.roll("deliver", "3 2")
    assert dash["barter"] == 2
    assert "You are paid." in Visitor(dash.seat).open("rules/courier/").text
    assert (
        "/rules/courier/#move-deliver" in Visitor(game.screen().seat).open("rules/", q="paid").text
    )
    assert "courier" not in other.table.rules.playbooks
    assert Visitor(other.mc.seat).open("rules/courier/").status_code == 404
    assert page.get("/rules/apocalypse-world/courier/").status_code == 404


def test_a_download_that_is_edited_and_uploaded_rewords_the_game(game, page, rook):
    download = page.open("packs/download/")
    assert download["Content-Disposition"] == 'attachment; filename="apocalypse-world.yaml"'
    before = game.table.rules
    upload(page, download.content)
    assert (keys(game), game.table.rules) == (["apocalypse-world"], before)
    upload(page, download.text.replace("You pull it off.", "As our book has it."))
    assert rook.roll("act-under-fire", "5 5").text == "As our book has it."


def test_a_pack_with_the_same_key_replaces_the_old_until_that_is_undone(game, page):
    upload(page, COURIER)
    assert "here already" in words_of(upload(page, COURIER.replace("\n", "\r\n")))
    edited = COURIER.replace("key: courier", "key: Courier").replace("Deliver", "Run")
    assert "Replaced a rule pack" in words_of(upload(page, edited))
    assert (keys(game), game.table.rules.moves["deliver"].name) == (["courier"], "Run")
    assert page.open(f"packs/{game.table.all(Pack)[0].id}/").text == edited
    game.mc.undo()
    assert game.table.rules.moves["deliver"].name == "Deliver"
    game.mc.undo()
    assert "deliver" not in game.table.rules.moves


def test_a_refused_pack_says_where_and_leaves_the_old_one_whole(game, page):
    upload(page, COURIER)
    version = game.snapshot.campaign.version
    answer = upload(page, COURIER.replace("Deliver", "Run").replace("roll: cool", "roll: col"))
    assert answer.status_code == 422
    assert "Line 13 of “The Courier” (moves › deliver › roll)" in words_of(answer)
    assert game.snapshot.campaign.version == version
    assert game.table.rules.moves["deliver"].name == "Deliver"


def test_no_file_too_large_a_file_and_too_many_packs_are_each_explained(game, page):
    assert "Choose a YAML or JSON file" in words_of(page.post(page.address("packs/")))
    assert "at most 1 MB" in words_of(upload(page, b"#" * 1_000_001))
    add(game, FERRY)
    for n in range(9):
        add(game, extension(f"pack-{n}", "", "night-ferry"))
    assert "at most 10 rule packs" in words_of(upload(page, extension("more", "", "night-ferry")))


def test_a_pack_that_another_needs_is_not_removed_or_emptied(game, page):
    add(game, COURIER)
    add(game, NEEDS_COURIER)
    assert "Another pack needs “The Courier”" in words_of(remove(page, game, "courier"))
    assert "Line 5 of “Rider”" in words_of(upload(page, extension("courier", "")))
    remove(page, game, "rider")
    assert "Removed a rule pack: The Courier" in words_of(remove(page, game, "courier"))
    assert keys(game) == []


def test_after_undoing_a_pack_that_another_needs_the_page_says_what_is_wrong(game, page):
    add(game, COURIER)
    first = game.last_live_entry
    add(game, NEEDS_COURIER)
    game.mc.undo(first)
    said = words_of(page.open("packs/"))
    assert "playing Apocalypse World without any of them" in said
    assert "there is no move called “deliver”" in said
    assert "Rider" not in page.open("packs/download/").text
    assert "no longer fit" not in words_of(upload(page, COURIER))
    assert "rider" in game.table.rules.playbooks


def test_a_whole_game_overrides_earlier_packs_until_they_are_uploaded_again(game, page):
    plain = page.open("packs/download/").content
    upload(page, COURIER)
    assert "Not in use: “Apocalypse World” came later" in words_of(upload(page, plain))
    assert "courier" not in game.table.rules.playbooks
    assert "Not in use" not in words_of(upload(page, COURIER))
    assert "courier" in game.table.rules.playbooks


def test_only_the_mc_sees_or_changes_packs(game, rook):
    add(game, COURIER)
    player, pack = Visitor(rook.seat), game.table.all(Pack)[0].id
    for path in ("packs/", "packs/download/", f"packs/{pack}/"):
        assert player.open(path).status_code == 403
    assert upload(player, FERRY).status_code == 403
    with refused("mc-only"):
        rook.do("upload-pack", {"text": FERRY})
    assert Visitor().get(player.address("rules/")).status_code == 404
    assert keys(game) == ["courier"]
