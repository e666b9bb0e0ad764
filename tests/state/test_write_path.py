"""What the write path does for every action, without being asked."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.conf import settings

from campaign.models import Seat
from campaign.storage import checks, store
from campaign.writes.registry import Act, Action, registry
from rules import library
from rules.engine.characters import improvements
from rules.engine.core.questions import Question
from rules.engine.state.pieces import Battle, Item, Roll, Threat
from rules.models import Fixture
from rules.packs import bundled
from tests.rules.helpers import refused, start_battle
from tests.table import AW
from tests.visitors import OpenPages, Visitor, view_for


@pytest.fixture
def trying(monkeypatch):
    """Register a function as the action "try"."""

    def register(run, asks=None):
        monkeypatch.setitem(
            registry, "try", Action("try", run, ["mc", "player"], asks, "own", False)
        )

    return register


def test_an_action_need_not_say_that_it_changed_the_campaign_or_a_seat(game, mc, rook, trying):
    def rename_campaign(act: Act):
        act.campaign.name = "Renamed"

    def rename_seat(act: Act):
        Seat.objects.filter(pk=rook.seat.pk).update(name="Crow")

    for run in (rename_campaign, rename_seat):
        trying(run)
        mc.do("try")
    assert (game.snapshot.campaign.name, game.snapshot.seats[rook.seat.key].name) == (
        "Renamed",
        "Crow",
    )
    assert Seat.objects.get(pk=rook.seat.pk).campaign.name == "Renamed"


@pytest.mark.parametrize(
    ("piece", "reason"),
    [(Battle, "another battle is under way"), (lambda: Item(owner="character-999"), "is gone")],
)
def test_no_action_commits_a_broken_table(game, mc, rook, trying, piece, reason):
    def break_it(act: Act):
        act.table.add(piece())

    start_battle(game)
    trying(break_it)
    with refused("invariant", reason):
        mc.do("try")


def test_a_dialog_is_not_given_what_its_seat_may_not_see(game, mc, rook, trying):
    def list_threats(act: Act):
        tables = act.table, act.snapshot.table()
        return Question(" ".join(t.name for table in tables for t in table.all(Threat)) or "None")

    game.threat("Zqhidden")
    trying(list_threats, list_threats)
    assert "Zqhidden" in Visitor(mc.seat).ask("try").text
    assert "Zqhidden" not in Visitor(rook.seat).ask("try").text


def test_a_view_offers_templates_nothing_secret_even_in_a_rolls_effects(game, mc, rook):
    pack = """
        format: 1
        key: ambush
        name: Ambush
        extends: apocalypse-world
        moves:
          pry: {name: Pry, common: true, roll: cool,
                results: {7+: {text: Oops., effects: [{npc: Zqlurker}]}, 6-: {text: Nothing.}}}
    """
    mc.do("upload-pack", {"text": re.sub(r"(?m)^ {8}", "", pack)})
    assert "Zqlurker" in str(rook.roll("pry", 8).effects)
    view = view_for(rook.seat)
    assert view.table.all(Roll)
    assert "Zqlurker" not in str(view.snapshot.pieces)
    templates = (Path(settings.BASE_DIR) / "templates").rglob("*.html")
    assert not [path for path in templates if "view._" in path.read_text("utf-8")]


def test_a_prompt_that_fails_to_open_is_logged_and_kept(rook, monkeypatch, caplog):
    rook.set(experience=5)
    with monkeypatch.context() as bug:
        bug.setattr(improvements.Improving, "question", lambda self: {}["oops"])
        assert rook.waiting == ["This could not be opened"]
        with refused("broken-prompt"):
            rook.answer()
    assert "KeyError: 'oops'" in caplog.text
    assert rook.waiting == ["Choose an improvement"]


def test_a_fixture_that_a_release_drops_stops_being_loaded(db, monkeypatch):
    library.load_bundled()
    own = library.checked("format: 1\nkey: ours\nname: Ours\nextends: apocalypse-world\n")
    own.save()
    kept = [path for path in bundled.fixture_files() if path.stem != "skinner"]
    monkeypatch.setattr(bundled, "fixture_files", lambda: kept)
    try:
        assert library.load_bundled() == 1
        assert "skinner" not in library.games()[AW].playbooks
        assert Fixture.objects.filter(key="ours").exists()
    finally:
        library.forget()


def test_the_dashboard_says_when_the_packs_no_longer_fit(game, mc, rook):
    header = "format: 1\nkey: {0}\nname: {0}\nextends: apocalypse-world\n"
    mc.do("upload-pack", {"text": header.format("first") + "flags: {wet: {name: Wet}}"})
    needed = game.last_live_entry
    swim = "moves: {swim: {name: Swim, common: true, effects: [{gain: wet}]}}"
    mc.do("upload-pack", {"text": header.format("second") + swim})
    pages = OpenPages(mc.seat)
    mc.undo(needed)
    assert "no longer fit" not in pages.html + OpenPages(rook.seat).html
    assert "no longer fit" in "".join(pages.frames())


def test_a_model_that_differs_from_its_piece_fails_the_system_check(monkeypatch):
    @dataclass(kw_only=True)
    class Heavier(Item):
        weight: int = 0
        number: str = ""

    assert checks.models_fit_their_pieces() == []
    monkeypatch.setattr(store.row_models()["item"], "piece", Heavier)
    assert [error.msg for error in checks.models_fit_their_pieces()] == [
        "Only one of sheets.Item and its piece has the field “weight”.",
        "The column sheets.Item.number does not fit its piece's str.",
    ]
