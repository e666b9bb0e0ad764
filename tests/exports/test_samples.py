"""Files that an earlier Sitch wrote must keep working, so these are never written again."""

from pathlib import Path

from play.exports import campaigns
from rules.engine.pieces import Threat
from tests.table import Person
from tests.visitors import OpenPages, game_of

SAMPLES = Path(__file__).parent / "samples"


def test_a_campaign_in_format_1_imports_draws_and_undoes():
    game = game_of(campaigns.restore((SAMPLES / "campaign-1.json").read_text()))
    assert list(game.people) == ["MC", "Gabi", "Rook", "Marlow", "Table screen"]
    assert game.table.battle.tracks == {"countdown": 2}
    assert "The Salt Choir" in OpenPages(game.mc.seat).html
    assert "The Salt Choir" not in OpenPages(game.people["Gabi"].seat).html
    while game.table.all(Threat):
        game.mc.undo()
    assert (game.table.battle, game.table.game.session) == (None, 0)


def test_a_character_in_format_1_imports(game, mc):
    led_to = mc.do(
        "import-character", {"file": (SAMPLES / "character-1.json").read_text()}
    ).leads_to
    gabi = Person(game, mc.seat, led_to.rpartition("=")[2])
    assert (gabi.sheet.name, gabi["sharp"], gabi.suit.configuration) == ("Gabi", 2, "incursion")
