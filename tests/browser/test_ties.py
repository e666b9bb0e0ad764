"""A debt made and paid on a phone, and the graph of ties."""

from playwright.sync_api import expect

from tests.rules.helpers import tie


def test_a_debt_is_made_followed_on_the_graph_and_paid(screens, game, rook):
    tum_tum, dremmer = (game.threat(name, visibility="shown") for name in ("Tum Tum", "Dremmer"))
    tie(game.mc, tum_tum, dremmer, "works for")
    rook.set(barter=3)
    phone = screens.seat(rook)
    page = phone.page
    phone.tap("Add a tie")
    phone.dialog.get_by_label("To", exact=True).select_option(label="Tum Tum")
    phone.dialog.get_by_label("In words").fill("owes 2 barter")
    phone.tap("Confirm")
    expect(page.get_by_role("link", name="Tum Tum Rook owes 2 barter")).to_be_visible()

    phone.world("Ties")
    page.get_by_label("Find a tie").fill("dremmer")
    expect(page.locator("[data-tie]:visible")).to_have_text(["Tum Tum → Dremmer works for Edit ✕"])
    centre = page.locator(".tie-graph h2")
    page.get_by_role("link", name="Tum Tum. Rook to Tum Tum: owes 2 barter").press("Enter")
    expect(centre).to_have_text("Tum Tum's ties")
    expect(centre).to_be_focused()
    page.go_back()
    expect(centre).to_have_text("Rook's ties")
    with page.expect_response("**/focus*.js"):
        page.get_by_label("Find a tie").press("Tab")
    phone.button("Remove Tum Tum to Dremmer").press("Enter")
    expect(phone.button("Remove Tum Tum to Dremmer")).to_be_hidden()
    expect(page.locator("[data-part=ties] :focus")).to_have_count(1)

    page.get_by_role("link", name="Sheet", exact=True).click()
    phone.tap("Give barter")
    phone.tap("Give", phone.dialog)
    expect(phone.dialog.locator(".problem")).to_be_visible()
    phone.dialog.get_by_label("Tum Tum", exact=True).check()
    expect(phone.dialog).to_contain_text("Rook gives Tum Tum 1 barter. The debt is down to 1.")
    expect(phone.dialog.locator(".problem")).to_have_count(0)
    phone.dialog.get_by_label("How much").fill("2")
    expect(phone.dialog).to_contain_text("Rook gives Tum Tum 2 barter. The debt is paid.")
    phone.tap("Give", phone.dialog)
    expect(phone.button("Pay Tum Tum")).to_be_hidden()
    assert rook["barter"] == 1
