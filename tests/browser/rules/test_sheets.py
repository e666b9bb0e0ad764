"""What only a browser can show of a sheet: taps counted, the X-card's place, and paper."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP

# A page of columns breaks as pages of paper do, and can be measured.
STRANDED_TITLES = """(height) => {
    Object.assign(document.body.style, {
        width: "700px", height: `${height}px`, columns: "700px", columnFill: "auto", columnGap: "0",
    });
    const page = (element) => Math.floor((element.getClientRects()[0].left + 1) / 700);
    const column = (element) => Math.floor((element.getClientRects()[0].left + 1) / 350);
    const shown = (selector, root = document) =>
        [...root.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
    // A move that is a panel by itself has a wrapper with no box.
    const boxed = (element) => (element.getClientRects().length ? element : shown("*", element)[0]);
    return [
        ...shown("main > [data-tab] + [data-tab]")
            .filter((tab) => page(tab) !== page(shown(".card, .move", tab)[0]))
            .map((tab) => tab.dataset.tab),
        ...shown(".heading")
            .filter((title) => column(title) !== column(boxed(title.nextElementSibling)))
            .map((title) => title.textContent),
    ];
}"""


def test_hold_is_spent_from_the_folded_card_in_two_taps(screens, gabi):
    gabi.roll("read-a-person", "5 5")
    phone = screens.seat(gabi)
    phone.taps = 0
    phone.unfold("spend hold (3)")
    phone.tap("How do they really feel?", phone.tray)
    expect(phone.tray).to_contain_text("2 left")
    assert (phone.taps, gabi.sheet.holds) == (2, {"person-questions": 2})


def test_the_x_card_is_raised_during_creation_and_covers_nothing(screens, game):
    phone, mc = screens.seat(game.join("Pat")), screens.seat(game.mc, (390, 844))
    phone.tap("X-card")
    for screen in (phone, mc):
        screen.sees("The X-card is up")
        card = screen.page.locator(".x-card").bounding_box()
        for below in ("h1", "#status"):
            assert screen.page.locator(below).bounding_box()["y"] >= card["y"] + card["height"]
    phone.page.mouse.wheel(0, 400)
    expect(phone.page.locator("h1")).not_to_be_in_viewport()
    expect(phone.page.locator(".x-card")).to_be_in_viewport(ratio=1)
    phone.tap("Your link")
    expect(phone.page.get_by_label("Your personal link")).to_be_visible()


def test_on_paper_moves_say_what_they_roll_and_no_title_is_left_behind(screens, gabi):
    gabi.do("x-card")
    page = screens.seat(gabi, LAPTOP).page
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".x-card")).to_be_hidden()
    for key, rolls in (("go-aggro", "Roll + hard"), ("charge-up", "Roll + power")):
        expect(page.locator(f"#row-{key}").get_by_text(rolls)).to_be_visible()
    for height in range(700, 1100, 25):
        assert page.evaluate(STRANDED_TITLES, height) == [], height


def test_the_mc_removes_a_character_and_undoes_it(screens, game, rook):
    mc, phone = screens.seat(game.mc), screens.seat(rook)
    mc.tab("Setup")
    mc.tap("Remove Rook")
    mc.tap("Confirm", mc.dialog)
    phone.sees("No character yet")
    mc.tap("Undo", mc.log.locator(".entry", has_text="Rook is removed"))
    phone.reads("Rook: Harm", "0:00")


def test_back_in_creation_shows_what_was_chosen(screens, game):
    pat = game.join("Pat")
    phone = screens.seat(pat)
    phone.tap("Gunlugger")
    phone.type("Name", "Rook")
    phone.tap("Next")
    line = phone.page.get_by_role("button", name="Hard +2").nth(2)
    chosen = line.inner_text()
    phone.click(line)
    phone.sees("Your moves")
    phone.tap("Back")
    expect(phone.page.get_by_role("radio", name=chosen)).to_be_checked()
    stats = pat.sheet.stats
    phone.tap("Next")
    phone.sees("Your moves")
    assert pat.sheet.stats == stats
