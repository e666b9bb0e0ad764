"""What a pack's author is given: downloads, the JSON Schema and loaddata."""

import json

import pytest
import yaml
from django.core.management import call_command
from django.core.serializers.base import DeserializationError
from jsonschema import Draft202012Validator

from rules import library
from rules.models import Fixture
from rules.packs import bundled, writing
from rules.packs.composing import compose, merged
from rules.packs.files.reading import read
from rules.packs.json_schema import json_schema
from tests.packs.helpers import (
    COURIER,
    FERRY,
    FERRY_FILE,
    bundled_documents,
    extension,
    ferry_with,
    loaded,
)
from tests.table import AW, EPU, Game


@pytest.mark.parametrize("key", [AW, EPU])
def test_a_downloaded_game_gives_the_same_rules_in_the_same_order(key):
    documents = bundled_documents()[key]
    again = loaded(writing.whole_game(documents))
    assert again.model_dump_json() == compose(documents).model_dump_json()


@pytest.mark.parametrize("key", [AW, EPU])
def test_every_downloaded_playbook_changes_nothing_when_laid_over_its_game(key):
    documents = bundled_documents()[key]
    rules, before = compose(documents), json.dumps(merged(documents))
    for playbook in rules.playbooks:
        pack = read(writing.one_playbook(documents, rules, playbook))
        assert list(pack.data["playbooks"]) == [playbook]
        assert json.dumps(merged([*documents, pack])) == before


def test_a_playbook_comes_with_what_is_its_own_and_without_the_basic_moves():
    documents = bundled_documents()[AW]
    text = writing.one_playbook(documents, compose(documents), "space-marine-mammal")
    pack = yaml.safe_load(text)
    assert {"agent-combatant", "force-an-entrance"} <= pack["moves"].keys()
    assert "go-aggro" not in pack["moves"]
    assert (len(pack["suit"]["systems"]), len(pack["missions"]["lines"])) == (15, 7)
    assert "- {cool: 2, hard: 2, hot: -2, sharp: 1, weird: -2}\n" in text


def schema_errors(text):
    data = json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader)))
    return [error.json_path for error in Draft202012Validator(json_schema()).iter_errors(data)]


def test_the_served_schema_is_a_json_schema(client):
    served = client.get("/rules/schema.json").json()
    assert served == json_schema()
    assert served["$schema"] == Draft202012Validator.META_SCHEMA["$id"]
    Draft202012Validator.check_schema(served["$defs"]["Move"])


def test_every_bundled_file_and_a_download_fit_the_schema():
    texts = {path.name: path.read_text("utf-8") for path in (*bundled.fixture_files(), FERRY_FILE)}
    texts["download"] = writing.whole_game(bundled_documents()[EPU])
    assert {name: errors for name, text in texts.items() if (errors := schema_errors(text))} == {}


def test_the_schema_lets_only_an_extension_leave_out_what_is_needed():
    assert not schema_errors(extension("ours", "moves: {go-aggro: {text: Ours.}}"))
    assert not schema_errors(extension("ours", "suit: {systems: {jumpjets: {text: Ours.}}}"))
    assert schema_errors(extension("ours", "moves: {go-aggro: {txet: Ours.}}"))
    assert schema_errors(ferry_with("    name: Brave the water\n", "")) == [
        "$.moves['brave-the-water']"
    ]


@pytest.fixture
def load(db, tmp_path):
    def run(text):
        (tmp_path / "mine.yaml").write_bytes(text.encode("utf-16"))
        call_command("loaddata", tmp_path / "mine.yaml", verbosity=0)

    yield run
    library.forget()


def test_loaddata_offers_a_game_or_a_playbook_to_every_campaign(load, client):
    load(FERRY)
    load(COURIER)
    library.load_bundled()
    assert Game("night-ferry").player("Sedge", "pilot")["coins"] == 1
    assert "Deliver" in client.get("/rules/apocalypse-world/courier/").text


@pytest.mark.parametrize(
    ("text", "cause"),
    [(ferry_with("roll: nerve", "roll: luck"), "Line .* “luck”"), (extension("x", "", "y"), "“y”")],
    ids=["a mistake", "an unknown game"],
)
def test_loaddata_refuses_a_bad_file_and_stores_none_of_it(load, text, cause):
    with pytest.raises(DeserializationError, match=cause):
        load(text)
    assert not Fixture.objects.filter(key__in=["night-ferry", "x"]).exists()
