import json
import random

import pytest

from campaign import store
from campaign.models import Campaign, Entry, Seat
from play.exports import campaigns
from rules.engine.pieces import Roll
from tests.random_play import random_tap
from tests.table import AW, EPU
from tests.visitors import Visitor, game_of
from tests.worlds import saved_world, world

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


def carried_over(game):
    file = Visitor(game.mc.seat).open("export.json").content
    response = Visitor().upload("/import/", file)
    assert response.status_code == 302, response.text
    return game_of(Seat.objects.get(slug=response.url.split("/")[2]))


@pytest.mark.parametrize("key", [AW, EPU])
def test_a_campaign_arrives_equal_in_everything(key):
    game, rng = world(key), random.Random(7)
    people = [game.people[name] for name in (game.mc.seat.name, "Gabi", "Rook")]
    for _ in range(30):
        random_tap(game, people, rng)
    assert everything(carried_over(game).campaign_id) == everything(game.campaign_id)


def test_old_rolls_long_text_and_revoked_seats_arrive_too(game, mc, rook):
    for _ in range(store.RECENT_ROLLS + 2):
        rook.roll("act-under-fire", "6 6")
    text = "Ærø 海豚 🐬 \\u0000 “−1”\n\ttabbed\n" * 1500
    rook.do("write-note", {"text": text}, book="private")
    mc.do("revoke-seat", seat=rook.seat.key)
    mc.do("invitation", is_open=0)
    arrived = everything(carried_over(game).campaign_id)
    assert arrived == everything(game.campaign_id)
    assert len(arrived[2][Roll.kind]) == store.RECENT_ROLLS + 2
    assert [note.text for note in arrived[2]["note"].values()] == [text]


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
    response = importer.upload("/import/", campaigns.export(game.campaign_id))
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


def pretty(text, **options):
    return json.dumps(json.loads(text), ensure_ascii=False, **options)


RESAVED = {
    "with a BOM": lambda text: pretty(text).encode("utf-8-sig"),
    "with CRLF and tabs": lambda text: pretty(text, indent="\t").replace("\n", "\r\n").encode(),
    "as UTF-16": lambda text: pretty(text).encode("utf-16"),
    "with its keys sorted": lambda text: pretty(text, sort_keys=True, indent=1).encode(),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_file_imports_the_same(how):
    text = saved_world(EPU)
    assert Visitor().upload("/import/", RESAVED[how](text)).status_code == 302
    assert campaigns.export(Campaign.objects.get().pk) == text
