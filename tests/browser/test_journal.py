from playwright.sync_api import expect

from tests.pages.helpers import new_page
from tests.texts.editors import stored


def test_a_missing_link_makes_its_page_which_outlasts_a_rename_and_a_deletion(screens, game, rook):
    mc = game.mc
    mc.do("add-person", {"line": "Foster"})
    mc.do("write-note", {"text": "Ask about [[the key]]."})
    screen = screens.seat(rook)
    page, leaf = screen.page, screen.page.locator(".leaf")
    screen.world("Journal")
    screen.tap("the key")
    screen.type("Title", "The key")
    screen.confirm()
    screen.tap("Edit The key")
    made = page.url.partition("page=")[2]
    page.keyboard.type("[[foster]] has")
    mc.do("rename-page", {"name": "The brass key"}, page=made)
    expect(page.get_by_role("textbox", name="The brass key")).to_be_focused()
    mc.do("delete-page", page=made)
    screen.sees("There is no such page here.")
    mc.undo()
    page.get_by_role("textbox", name="The brass key").press_sequentially(" it.")
    screen.tap("Done", leaf)
    leaf.get_by_role("link", name="foster").click()
    assert stored(rook, made) == "[[foster]] has it."

    page.locator("#drawer").get_by_role("link", name="The brass key").click()
    expect(page.locator("#drawer")).to_be_hidden()
    leaf.get_by_role("link", name="Shared notes").click()
    screen.sees("Ask about The brass key.")


def test_typing_on_a_page_with_no_line_survives_turning_away_and_a_reload(screens, game, rook):
    made = new_page(game.mc, "The toll", "Two")
    screen = screens.seat(rook)
    page = screen.page
    screen.world("Journal")
    screen.tab("The toll")
    for cut in ("**/sync/**", "**/do/**"):
        page.route(cut, lambda route: route.abort())
    screen.tap("Edit The toll")
    page.keyboard.type(" barter")
    screen.tab("Shared notes")
    screen.sees("Everyone reads and writes these.")
    page.go_back()
    expect(page.get_by_role("textbox", name="The toll")).to_have_value("Two barter")
    page.reload()
    screen.sees("Two barter")
    page.unroute_all()
    expect(page.locator(".leaf .prose")).to_have_text("Two barter")
    assert stored(rook, made) == "Two barter"
