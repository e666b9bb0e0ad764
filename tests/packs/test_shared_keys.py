"""A game that someone wrote stays their own when Sitch comes to ship one with the same key."""

import json

import pytest
from django.utils import timezone

from campaign.models import Campaign, Seat
from campaign.storage.upgrading import upgrade_campaigns
from rules import library
from rules.models import Fixture
from rules.packs import bundled
from rules.packs.files.reading import read
from tests.memory import rules_of
from tests.packs.helpers import FERRY, bundled_documents, extension
from tests.released.test_releases import RELEASES, saved_file
from tests.table import AW, Game
from tests.visitors import Visitor, game_of

KEY, OWN = "night-ferry", "night-ferry--own"
SHIPPED = """\
format: 1
key: night-ferry
name: Another Ferry
stats: {oars: {name: Oars}}
results: {7+: {text: Good.}, 6-: {text: Bad.}}
playbooks: {rower: {name: Rower}}
"""
BELL = "moves: {ring: {name: Ring, common: true, effects: [{mark: dark}]}}"


def shelve_as_the_release_did(*texts):
    library.load_bundled()
    for text in texts:
        key = read(text).data["key"]
        Fixture.objects.create(digest=key, key=key, text=text, loaded=timezone.now())
    library.forget()


@pytest.fixture
def ship(db, tmp_path, monkeypatch):
    """Start a newer Sitch, which comes with a game of that key."""

    def start():
        (tmp_path / "new.yaml").write_text(SHIPPED)
        files = [*bundled.fixture_files(), tmp_path / "new.yaml"]
        monkeypatch.setattr(bundled, "fixture_files", lambda: files)
        library.forget()
        upgrade_campaigns()
        library.load_bundled()

    yield start
    library.forget()


@pytest.mark.parametrize("key", list(bundled_documents()))
def test_a_campaigns_own_game_and_its_additions_may_have_any_bundled_key(key):
    own = FERRY.replace(f"key: {KEY}", f"key: {key}")
    for base in {AW, key}:
        rules = rules_of(base, own, extension("bell", BELL, key))
        assert (list(rules.playbooks), "ring" in rules.moves) == (["pilot", "lampkeeper"], True)


def test_a_campaign_goes_on_playing_the_hosts_game_and_a_new_one_may_play_either(ship, client):
    shelve_as_the_release_did(FERRY, extension("bell", BELL, KEY))
    game = Game(KEY)
    game.mc.do("upload-pack", {"text": extension("gong", BELL.replace("ring", "gong"), KEY)})
    Campaign.objects.update(state_format=1)
    ship()

    sedge = game.player("Sedge", "pilot")
    sedge.roll("ring")
    sedge.roll("gong")
    assert sedge["dark"] == 2
    assert list(Game(KEY).table.rules.playbooks) == ["rower"]
    assert "Pilot" in client.get(f"/rules/{OWN}/").text
    assert "The Night Ferry (this server&#39;s own)" in client.get("/start/").text
    assert OWN not in client.get("/").text


def test_a_game_loaded_under_a_bundled_key_stands_beside_the_bundled_one(ship):
    ship()
    library.checked(FERRY).save()
    library.forget()
    assert library.load_bundled() == 0
    games = library.games()
    assert (games[KEY].name, games[OWN].name) == ("Another Ferry", "The Night Ferry")


def test_a_hosts_addition_keeps_its_game_when_a_bundled_file_takes_its_key(ship):
    shelve_as_the_release_did(extension(KEY, "moves: {wade: {name: Wade}}"))
    ship()
    games = library.games()
    assert ("wade" in games[AW].moves, games[KEY].name) == (True, "Another Ferry")


def test_an_old_export_of_the_hosts_game_is_never_taken_for_the_bundled_one(ship):
    file = json.dumps(json.loads(saved_file(RELEASES[0], f"{AW}.sitch")) | {"game": KEY})
    ship()
    assert "Load that file on this server first" in Visitor().upload("/import/", file).text

    library.checked(FERRY).save()
    library.forget()
    slug = Visitor().upload("/import/", file).url.split("/")[2]
    assert game_of(Seat.objects.get(slug=slug)).snapshot.campaign.game == OWN
