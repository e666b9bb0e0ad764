"""An array is shared out by tapping."""

from playwright.sync_api import expect

from tests.table import EPU, Game


def test_tapping_a_number_swaps_it_in_and_survives_a_reload(screens):
    pat = Game(EPU).join("Pat")
    pat.do("create", {"name": "Pat"}, character=pat.id, step="name")
    phone = screens.seat(pat)

    def row(stat):
        return phone.page.get_by_role("group", name=stat)

    # They start as +2, +1, +1, 0, 0, −1.
    phone.tap("+2", row("Willpower"))
    phone.tap("+1", row("Savvy"))
    phone.tap("+1", row("Somatics"))
    phone.page.reload()
    expect(row("Cognition").get_by_role("button", pressed=True)).to_have_text("−1")
    expect(row("Savvy").get_by_role("textbox")).to_be_hidden()
    phone.tick("Use other numbers")
    expect(row("Savvy").get_by_role("textbox")).to_have_value("1")
    phone.tap("Next")
    expect(row("Savvy")).to_be_hidden()
    assert list(pat.sheet.stats.values()) == [-1, 0, 0, 1, 1, 2]
