import io
import json
import random
import zipfile

import pytest

from campaign.models import Campaign, Entry, Seat
from campaign.storage import store
from play.exports import census, files
from rules.engine.state.pieces import Character, Item, Roll
from rules.engine.state.table import LIMITS
from tests.dungeon.helpers import DW
from tests.exports.test_samples import SAMPLES
from tests.random_play import random_tap
from tests.table import AW, EPU
from tests.visitors import Visitor, game_of
from tests.worlds import exported, restored, saved_world, world

# What belongs to one server, and not to the campaign.
LOCAL = {"id", "campaign_id", "key", "leads_to"}


def everything(campaign_id):
    """Read from the tables, so that what the export forgot would show."""
    entries = Entry.objects.filter(campaign=campaign_id).order_by("number").values()
    return (
        Campaign.objects.values("name", "game", "version", "serial", "invitation_open").get(
            pk=campaign_id
        ),
        list(Seat.objects.filter(campaign=campaign_id).values("key", "name", "role", "revoked")),
        store.load(campaign_id, all_rolls=True),
        [{name: entry[name] for name in entry.keys() - LOCAL} for entry in entries],
    )


both_formats = pytest.mark.parametrize("address", ["export.zip", "export.json"])


def carried_over(game, address="export.zip"):
    file = Visitor(game.mc.seat).open(address).content
    response = Visitor().upload("/import/", file)
    assert response.status_code == 302, response.text
    return game_of(Seat.objects.get(slug=response.url.split("/")[2]))


@pytest.mark.parametrize("key", [AW, EPU, DW])
def test_a_campaign_arrives_equal_in_everything(key):
    game, rng = world(key), random.Random(7)
    people = [game.people[name] for name in (game.mc.seat.name, "Gabi", "Rook")]
    for _ in range(30):
        random_tap(game, people, rng)
    for address in ("export.zip", "export.json"):
        assert everything(carried_over(game, address).campaign_id) == everything(game.campaign_id)


@both_formats
def test_old_rolls_long_text_and_revoked_seats_arrive_too(game, mc, rook, address):
    for _ in range(store.RECENT_ROLLS + 2):
        rook.roll("act-under-fire", "6 6")
    text = "Ærø 海豚 🐬 \\u0000 “−1”\n\ttabbed\n" * 1500
    rook.do("write-note", {"text": text}, book="private")
    mc.do("revoke-seat", seat=rook.seat.key)
    mc.do("invitation", is_open=0)
    arrived = everything(carried_over(game, address).campaign_id)
    assert arrived == everything(game.campaign_id)
    assert len(arrived[2][Roll.kind]) == store.RECENT_ROLLS + 2
    assert [note.text for note in arrived[2]["note"].values()] == [text]


def test_numbers_pushed_as_far_as_play_allows_arrive(game, mc, gabi, rook):
    wall, far = game.threat("Wall", "building"), 10**9
    taps = [
        ("mark", {}, {"holder": wall.id, "track": "damage", "to": far}),
        ("mark", {}, {"holder": wall.id, "track": "damage", "step": far}),
        ("mark", {}, {"holder": gabi.id, "track": "barter", "step": far}),
        ("mark", {}, {"holder": gabi.id, "track": "experience", "step": far}),
        ("dice", {"formula": "50d1000+9999"}, {}),
    ]
    for action, answers, args in taps:
        mc.do(action, answers, **args)
    assert everything(carried_over(game).campaign_id) == everything(game.campaign_id)


def test_the_imported_journal_undoes_and_still_knows_what_builds_on_what(game, gabi):
    gabi.set(food=1)
    first = game.last_live_entry
    gabi.set(food=3)
    gabi = carried_over(game).people["Gabi"]
    refused = Visitor(gabi.seat).tap("undo", entry=first.number)
    assert "builds on it" in refused.text
    gabi.undo()
    gabi.undo()
    assert gabi["food"] == 0


def test_packs_apply_in_the_imported_campaign():
    assert world().table.rules.moves["spit"].name == "Spit in its eye"


def test_the_importer_is_the_mc_and_every_link_is_new(game, rook):
    importer = Visitor()
    response = importer.upload("/import/", exported(game))
    assert importer.get(response.url + "export.json").status_code == 200
    assert Seat.objects.values("token").distinct().count() == 4
    assert len(importer.session["seats"]) == 1


def test_the_file_holds_nothing_that_opens_a_seat(game, mc, rook):
    Visitor(rook.seat).tap("new-character", tap_key="tap-key-1234")
    mc.do("replace-link", seat=rook.seat.key)
    response = Visitor(mc.seat).open("export.json")
    campaign, seats = game.snapshot.campaign, game.snapshot.seats.values()
    keys = [campaign.invitation, campaign.code, "tap-key-1234"]
    keys += [secret for seat in seats for secret in (seat.slug, seat.token)]
    assert [key for key in keys if key in response.text] == []
    assert response["Content-Disposition"] == 'attachment; filename="test-campaign.sitch.json"'
    assert "no-store" in response["Cache-Control"]


def test_importing_needs_the_host_password_where_there_is_one(settings):
    settings.SITCH_HOST_PASSWORD = "kelp"
    visitor, file = Visitor(), saved_world(EPU)
    assert 'name="password"' in visitor.get("/import/").text
    assert "host password" in visitor.upload("/import/", file, password="kale").text
    assert not Campaign.objects.exists()
    assert visitor.upload("/import/", file, password="kelp").status_code == 302


@both_formats
def test_an_entry_larger_than_any_record_arrives_and_undoes(game, mc, address):
    file = json.loads(Visitor(mc.seat).open(f"characters/{game.dolphin().id}.json").text)
    item = {"owner": file["pieces"][0]["id"], "group": "gear", "text": "海" * 20_000}
    file["pieces"] += [item | {"id": f"item-{n}"} for n in range(1000, 1140)]
    mc.do("import-character", {"file": json.dumps(file), "name": "Hoarder"})
    assert (
        len(json.dumps(game.entries.last().changes, ensure_ascii=False).encode()) > files.MAX_RECORD
    )
    mc.do("dice", {"formula": "2d6"})
    arrived = carried_over(game, address)
    assert everything(arrived.campaign_id) == everything(game.campaign_id)
    arrived.mc.undo(arrived.entries.get(action="import-character"))
    assert [item for item in arrived.table.all(Item) if "海" in item.text] == []


def test_the_zip_is_json_lines_that_any_tool_reads(game, mc, rook):
    mc.do("rename-campaign", {"name": "नमस्ते दुनिया"})
    visitor = Visitor(mc.seat)
    response = visitor.get(visitor.address("export.zip"), headers={"Accept-Encoding": "gzip"})
    assert int(response["Content-Length"]) == len(response.content)
    text = zipfile.ZipFile(io.BytesIO(response.content)).read("campaign.jsonl")
    header, *records, end = map(json.loads, text.splitlines())
    assert (header["format"], header["version"]) == ("sitch-campaign", 2)
    assert (header["name"], end) == ("नमस्ते दुनिया", {"end": True})
    old = json.loads(visitor.open("export.json").content)
    assert old["version"] == 1
    assert [record["piece"] for record in records if "piece" in record] == old["pieces"]
    assert [record["entry"] for record in records if "entry" in record] == old["journal"]


def without_new_fields(value, old):
    if isinstance(value, dict) and isinstance(old, dict):
        return {key: without_new_fields(value[key], old[key]) for key in old}
    if isinstance(value, list) and isinstance(old, list):
        return [without_new_fields(*pair) for pair in zip(value, old, strict=True)]
    return value


def test_the_json_address_writes_all_that_the_first_release_wrote():
    sample = (SAMPLES / "campaign-1.json").read_text()
    written = Visitor(restored(sample).mc.seat).open("export.json").content.decode("ascii")
    assert without_new_fields(json.loads(written), json.loads(sample)) == json.loads(sample)


@both_formats
@pytest.mark.parametrize("limit", [{"megabytes": 0.02}, {"state_megabytes": 0.002}])
def test_a_campaign_too_large_to_import_is_not_exported(address, limit, monkeypatch):
    game = world()
    file = Visitor(game.mc.seat).open(address).content
    monkeypatch.setattr(files, "CAMPAIGN", files.CAMPAIGN._replace(**limit))
    for response in (Visitor().upload("/import/", file), Visitor(game.mc.seat).open(address)):
        assert (response.status_code, "may hold at most" in response.text) == (422, True)


def test_a_campaign_that_the_first_release_let_past_a_limit_arrives(game, mc, monkeypatch):
    with monkeypatch.context() as lax:
        lax.setitem(LIMITS, Character.kind, 61)
        for _ in range(61):
            mc.do("new-character")
    assert len(carried_over(game, "export.zip").table.all(Character)) == 61
    monkeypatch.setitem(census._LIMITS, Character.kind, 60)
    assert "at most 60 characters" in Visitor(mc.seat).open("export.zip").text
