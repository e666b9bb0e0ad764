"""A Cleric's spells, on a phone."""

from playwright.sync_api import expect

from tests.dungeon.casters import cleric, ready
from tests.dungeon.helpers import DW, fighter
from tests.table import Game


def test_a_cleric_communes_casts_in_two_taps_and_ends_the_spell(screens, dice):
    game = Game(DW)
    brann, osric = fighter(game), cleric(game, spells=["sanctuary"])
    phone = screens.seat(osric)
    phone.tap("Commune")
    again = phone.dialog.get_by_label("Bless again")
    expect(again).to_be_hidden()
    expect(phone.dialog.get_by_text("of 2 levels")).to_be_in_viewport()
    phone.tick("Bless", phone.dialog)
    again.check()
    phone.click(phone.page.locator("#dialog-confirm"))
    phone.sees("Those spells come to 3 levels, and Osric can prepare 2.")
    again.uncheck()
    phone.confirm()
    dice(3, 3)
    phone.taps = 0
    phone.tap("Cast Bless")
    phone.tap("Brann", phone.page.locator("#spell-cleric-bless"))
    assert phone.taps == 2
    phone.tap("The spell is revoked", phone.tray)
    expect(phone.page.locator("#spell-cleric-bless")).to_contain_text("lost")
    expect(phone.button("Cast Guidance")).to_contain_text("+1")
    assert (brann["blessed"], ready(osric)) == (True, {"sanctuary": 1})
    phone.tap("End Bless on Brann")
    expect(phone.button("Cast Guidance")).to_contain_text("+2")
