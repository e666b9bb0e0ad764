from playwright.sync_api import expect

from rules.searching import Query, fold
from tests.packs.helpers import FERRY_FILE
from tests.test_search import OTHER_WORDS, SPELLINGS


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


def test_the_browser_folds_and_matches_as_the_server_does(screens):
    reader = screens.open("/rules/apocalypse-world/")
    reader.type("Filter this page", "Tables, harm")
    expect(reader.page.get_by_role("heading", name="Harm to a building")).to_be_visible()
    expect(reader.page.get_by_role("heading", name="Go aggro")).to_have_count(0)

    # Latin, Greek and Cyrillic, then Hebrew, Devanagari, punctuation, ligatures and wide forms.
    spans = [(0x20, 0x7F), (0xA0, 0x500), (0x5B0, 0x5EB), (0x900, 0x980), (0x2010, 0x205F)]
    signs = [
        chr(point)
        for span in (*spans, (0xFB00, 0xFB07), (0xFF01, 0xFFA0))
        for point in range(*span)
    ]
    pairs = [*SPELLINGS, *OTHER_WORDS[:4], *((sign, f"x{sign}y tables{sign}") for sign in signs)]
    in_browser = reader.page.evaluate(
        """async (pairs) => {
          const { fold, matches, termsOf } = await import("/static/js/searching.js");
          const read = pairs.map(([text, typed]) => [fold(text), termsOf(typed)]);
          return read.map(([folded, terms]) => [folded, terms, matches(terms, folded)]);
        }""",
        [list(pair) for pair in pairs],
    )
    for (text, typed), answer in zip(pairs, in_browser, strict=True):
        query = Query(typed)
        assert answer == [fold(text), query.terms, query.matches(fold(text))], text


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
