"""A field can be added, renamed and removed, and what was stored before still works.

Each test plays, rewrites what it stored into the shape of an imagined earlier Sitch, and upgrades.
That Sitch called an item's `name` "title" and a sheet's `holds` "held", gave items a "weight",
and had no `done`.
"""

import json

import pytest

from campaign.models import Campaign, Entry
from campaign.storage import store, upgrading
from campaign.writes.writing import touched_by
from rules.engine.state import upgrades
from rules.engine.state.upgrades import Added, Removed, Renamed
from tests.rules.helpers import add_item, refused, state
from tests.visitors import Visitor, game_of
from tests.worlds import restored

STEPS = [
    Added("item", "done", False),
    Renamed("item", "title", "name"),
    Renamed("character", "held", "holds"),
    Removed("item", "weight"),
]


def as_it_was(value):
    if isinstance(value, list):
        return [as_it_was(each) for each in value]
    if not isinstance(value, dict):
        return value
    value = {key: as_it_was(each) for key, each in value.items()}
    if str(value.get("id")).startswith("item-"):
        del value["done"]
        value |= {"title": value.pop("name"), "weight": 3}
    elif str(value.get("id")).startswith("character-"):
        value["held"] = value.pop("holds")
    elif value.get("subject", "").startswith("item-") and value["key"] == "name":
        value["key"] = "title"
    elif "subject" in value:
        value["key"] = value["key"].replace("holds.", "held.")
    return value


def with_a_change_of_weight(changes):
    renamed = [change for change in changes if change["key"] == "title"]
    return changes + [change | {"key": "weight", "before": 3, "after": 4} for change in renamed]


@pytest.fixture
def played(game, rook, marlow):
    """The pieces before play. Then an item is added and renamed, and a roll of 9 holds 1."""
    before = state(game)
    item = add_item(rook, "gear", "Rope")
    rook.do("edit-item", {"name": "Long rope"}, item=item.id)
    rook.roll("read-a-person", 9)
    return before


def add_the_steps(monkeypatch):
    monkeypatch.setitem(upgrades.CHAIN, upgrades.current() + 1, STEPS)


def helps_and_undoes(game, before):
    rook, marlow = game.people["Rook"], game.people["Marlow"]
    marlow.roll("help", 10, on=rook.last_roll.id)
    assert "Taken back: Rook: hold for Read a person 1 → 0" in game.said
    assert rook.sheet.holds == {"person-questions": 3}
    with refused("undo-blocked"):
        game.mc.undo(game.entries.get(action="add-item"))
    for _ in range(4):
        game.mc.undo()
    assert state(game) == before


def test_a_stored_journal_and_its_rolls_are_upgraded(game, played, monkeypatch):
    for entry in game.entries:
        entry.changes = with_a_change_of_weight(as_it_was(entry.changes))
        entry.touches = touched_by(entry.changes)
        entry.save()
    for roll in store.row_models()["roll"].objects.all():
        roll.effects = as_it_was(roll.effects)
        roll.save()
    add_the_steps(monkeypatch)
    upgrading.upgrade_campaigns()
    assert Campaign.objects.get(pk=game.campaign_id).state_format == upgrades.current()
    assert not Entry.objects.filter(touches__icontains="title").exists()
    helps_and_undoes(game_of(game.mc.seat), played)


def test_an_imported_file_takes_the_same_steps(game, played, monkeypatch):
    file = as_it_was(json.loads(Visitor(game.mc.seat).open("export.json").getvalue()))
    for entry in file["journal"]:
        entry["changes"] = with_a_change_of_weight(entry["changes"])
    add_the_steps(monkeypatch)
    helps_and_undoes(restored(json.dumps(file)), played)


def test_a_file_from_a_later_format_is_refused(game):
    file = json.loads(Visitor(game.mc.seat).open("export.json").getvalue())
    with refused("newer-file"):
        restored(json.dumps(file | {"state": upgrades.current() + 1}))
