"""A kit's form shows options only with what they rest on, and shares out points with − and +."""

from playwright.sync_api import expect

from tests.packs.format.test_kit_options import RIGS
from tests.packs.helpers import add
from tests.table import Game


def test_a_dialog_follows_the_picks(screens):
    game = Game()
    add(game, RIGS)
    ysa = game.player("Ysa", "carter")
    phone = screens.seat(ysa)
    phone.tap("Edit Rig")
    canvas, bells = (phone.dialog.get_by_text(text, exact=True) for text in ("Canvas", "Bells"))
    expect(bells).to_be_hidden()
    phone.tick("Mules")
    expect(canvas).to_be_hidden()
    phone.tick("Bells")
    expect(phone.button("More: Charts")).to_be_disabled()
    phone.tap("Fewer: Speed")
    phone.tap("More: Charts")
    phone.confirm()
    phone.sees("Points: Speed, Charts ×2")
    assert set(ysa.kit("rig").picks) == {"drive", "extra", "points"}
