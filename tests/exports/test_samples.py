"""Files that an earlier Sitch wrote must keep working, so these are never written again."""

from pathlib import Path

import pytest

from rules.engine.state.pieces import Threat
from tests.table import Person
from tests.visitors import OpenPages, Visitor
from tests.worlds import restored

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("name", ["campaign-1.json", "campaign-2.zip"])
def test_a_campaign_imports_draws_and_undoes(name):
    game = restored((SAMPLES / name).read_bytes())
    assert list(game.people) == ["MC", "Gabi", "Rook", "Marlow", "Table screen"]
    assert game.table.battle.tracks == {"countdown": 2}
    assert "The Salt Choir" in OpenPages(game.mc.seat).html
    assert "The Salt Choir" not in OpenPages(game.people["Gabi"].seat).html
    while game.table.all(Threat):
        game.mc.undo()
    assert (game.table.battle, game.table.game.session) == (None, 0)


@pytest.mark.parametrize("name", ["character-1.json", "character-2.zip"])
def test_a_character_imports(game, mc, name):
    visitor = Visitor(mc.seat)
    led_to = visitor.upload(visitor.address("import-character/"), (SAMPLES / name).read_bytes()).url
    gabi = Person(game, mc.seat, led_to.rpartition("=")[2])
    assert (gabi.sheet.name, gabi["sharp"], gabi.suit.configuration) == ("Gabi", 2, "incursion")
