from playwright.sync_api import expect

from tests.packs.helpers import FERRY_FILE


def test_the_rules_are_searched_and_filtered_as_you_type_on_a_small_phone(screens):
    reader = screens.open("/rules/", size=(320, 640))
    page = reader.page
    reader.type("Search all the rules", "jumpjets")
    page.get_by_role("link", name="Jumpjets").click()
    expect(page.locator("#system-jumpjets")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    reader.type("Filter this page", "FÓRCE entrance")
    expect(page.get_by_role("heading", level=3)).to_have_text(["Force an entrance"])
    expect(page.locator("#move-force-an-entrance")).to_be_in_viewport()
    reader.type("Filter this page", "go aggro")
    reader.sees("Nothing on this page")
    reader.tap("Search all")
    expect(page.get_by_role("heading", level=3).first).to_have_text("Go aggro")


def test_the_mc_uploads_a_game_and_a_players_open_sheet_follows(screens, game, rook):
    player = screens.seat(rook)
    mc = screens.seat(game.mc)
    mc.page.goto(f"/at/{game.mc.seat.slug}/packs/")
    mc.page.get_by_label("A pack, as YAML or JSON").set_input_files(FERRY_FILE)
    mc.tap("Upload")
    mc.sees("Added a rule pack: The Night Ferry")
    player.reads("Rook: Dark", "0:00")
    player.sees("Retired from the rules")

    mc.page.get_by_label("What to download").select_option("Pilot")
    with mc.page.expect_download() as download:
        mc.tap("Download YAML")
    assert "extends: night-ferry" in download.value.path().read_text("utf-8")

    mc.tap("Remove The Night Ferry")
    player.reads("Rook: Harm", "0:00")
