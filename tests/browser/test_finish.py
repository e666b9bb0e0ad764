"""What holds on every screen: it fits, it can be read aloud, and it works by keyboard."""

from pprint import pformat

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from play.demo import campaigns
from rules.engine.figures import scenes
from rules.engine.state.pieces import Character
from tests.browser.screens import LAPTOP, PHONE
from tests.dungeon.helpers import DW
from tests.table import AW, EPU

LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2
FAULTS = """() => {
    const faults = [];
    if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
    const dialog = document.querySelector("dialog[open]");
    if (dialog?.scrollWidth > dialog?.clientWidth) faults.push("the dialog scrolls sideways");
    const targets = "button, summary, select, textarea, input, .button, .tabs a";
    for (const target of (dialog ?? document).querySelectorAll(targets)) {
        if (!target.checkVisibility()) continue;
        const { width, height } = (target.closest("label") ?? target).getBoundingClientRect();
        const name = target.outerHTML.slice(0, 90);
        if (Math.min(width, height) < 43.5) faults.push(`${name} is ${width}×${height}`);
        const typed = target.matches("select, textarea, input:not([type=checkbox], [type=radio])");
        const size = parseFloat(getComputedStyle(target).fontSize);
        if (typed && size < 16) faults.push(`${name} zooms`);
    }
    const texts = document.createTreeWalker(dialog ?? document.body, NodeFilter.SHOW_TEXT);
    const range = new Range();
    for (let text; (text = texts.nextNode()); ) {
        if (!text.data.trim() || !text.parentElement.checkVisibility()) continue;
        range.selectNodeContents(text);
        if (range.getClientRects().length < 2) continue;
        for (const { 0: word, index } of text.data.matchAll(/(?<!\\S)\\p{L}{3,12}(?!\\S)/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map((box) => box.top));
            if (lines.size > 1) faults.push(`“${word}” is broken across lines`);
        }
    }
    return faults;
}"""

# Of a page that was checked whole, only what has come into view or changed since.
VIOLATIONS = """async (theme) => {
    const seen = ((window.checked ??= {})[theme] ??= new Map());
    const isFirst = !seen.size;
    const fresh = [];
    for (const element of document.body.querySelectorAll("*")) {
        if (!element.checkVisibility()) continue;
        const attributes = [...element.attributes].map(({ name, value }) => `${name}=${value}`);
        const state = [...attributes, ...[...element.childNodes].map((node) => node.data)].join();
        if (seen.get(element) !== state && !fresh.at(-1)?.contains(element)) fresh.push(element);
        seen.set(element, state);
    }
    // What is behind a dialog is inert, and so has not been checked.
    const dialog = document.querySelector("dialog[open]");
    for (const element of dialog ? seen.keys() : []) {
        if (fresh.some((part) => part.contains(element))) seen.delete(element);
    }
    if (!fresh.length) return [];
    // Only a rule that is off needs the stylesheets, which axe would fetch and parse every time.
    const preload = { assets: ["media"] };
    const options = { resultTypes: ["violations"], selectors: false, preload };
    const { violations } = await axe.run(isFirst ? document : fresh, options);
    return violations.map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 120)}`);
}"""


def unfolded(screen, tab):
    screen.tab(tab)
    screen.page.evaluate(
        "document.querySelectorAll('main details').forEach((d) => (d.open = true))"
    )
    return screen


def tour(screens, game, size):
    """Every screen of one demo, with long names, as (name, screen)."""
    campaign = campaigns.build(game)
    seats = list(campaign.seats.all())
    mc = campaigns.Sitter(seats[0])
    first, second = mc.table.party()[:2]
    mc.do("rename-campaign", {"name": LONG})
    mc.do("add-threat", {"name": LONG, "visibility": "shown"}, form="countdown")
    mc.do(
        "edit-character",
        {"name": LONG, "highlights": list(second.highlights.values()), "flags": list(second.flags)},
        character=second.id,
    )
    mc.do("new-character")
    draft = mc.table.all(Character)[-1]
    known = scenes.others(mc.table)[0]
    mc.do("add-person", {"line": f"{LONG}x, {LONG} // {LONG}"})

    def tabs(screen, who):
        for name in screen.page.locator("[data-opens]").all_text_contents():
            # This one is the same in every game.
            if name == "Invite" and game != AW:
                continue
            yield f"{who}: {name}", unfolded(screen, name)
        screen.world("People")
        screen.click(screen.page.locator(".tiles > a", has_text=known.name))
        expect(screen.page.locator(".drawer .portrait")).to_be_visible()
        yield f"{who}: a card", screen
        screen.page.go_back()
        screen.tab("Map")
        if game == AW:
            screen.tap("Draw", exact=True)
            expect(screen.button("Shade an area")).to_be_visible()
        else:
            screen.sees("No map yet")
        yield f"{who}: the map", screen
        screen.tab("Ties")
        expect(screen.page.locator("[data-awaited]:visible")).to_have_count(0)
        yield f"{who}: ties", screen

    desk = screens.by_link(f"/seat/{seats[0].token}/", size)
    yield from tabs(desk, "dashboard")
    desk.tab("Table")
    once_is_enough = ["Edit the scene", "New countdown", "End session", "Deal harm"]
    for name in ["Ask for a roll", *(once_is_enough if game == AW else [])]:
        desk.tap(name)
        expect(desk.dialog).to_be_visible()
        yield name, desk
        desk.tap("Cancel")
    here = f"/at/{seats[0].slug}/"
    pages = [f"{here}?character={draft.id}"]
    if game == AW:
        pages += [
            f"{here}log/",
            "/",
            "/start/",
            "/import/",
            "/nowhere/",
            f"/join/{campaign.invitation}/",
            f"/seat/{seats[1].token}/",
        ]
        pages += [
            "/rules/",
            f"/rules/{game}/space-marine-mammal/",
            f"{here}packs/",
            f"{here}import-character/",
        ]
    for address in pages:
        desk.page.goto(address)
        yield address, desk
    phone = screens.by_link(f"/seat/{seats[1].token}/", size)
    phone.tap("Roll", phone.page.locator(".stats"))
    expect(phone.tray).to_contain_text(f"{first.name} · ")
    yield "a roll", phone
    yield from tabs(phone, "sheet")
    if game == AW:
        phone.page.goto(f"/at/{seats[1].slug}/?character={second.id}")
        yield "another's sheet", phone
        yield "table screen", screens.by_link(f"/seat/{seats[-1].token}/", size)


def dungeon_tour(screens):
    """What only Dungeon World has: its fight and fronts, scores, spells and bonds."""
    mc, _, wizard = map(campaigns.Sitter, campaigns.build(DW).seats.all()[:3])
    desk = screens.seat(mc, PHONE)
    for tab in ("Table", "Threats"):
        yield f"dashboard: {tab}", unfolded(desk, tab)
    phone = screens.seat(wizard)
    for tab in ("Sheet", "Moves"):
        yield f"sheet: {tab}", unfolded(phone, tab)


@pytest.mark.parametrize("game", [AW, EPU, DW])
def test_every_screen_fits_from_320_px_to_a_tv_and_axe_finds_nothing_in_either_theme(screens, game):
    faults, themes = {}, [(320, "light"), (1366, "dark")]
    for name, screen in dungeon_tour(screens) if game == DW else tour(screens, game, PHONE):
        page = screen.page
        found = []
        # It begins in the theme that it ended in, since a change restyles the whole page.
        themes.reverse()
        for width, theme in (*themes, (1920, None), (800, None), (PHONE[0], None)):
            page.set_viewport_size({"width": width, "height": 800})
            found += [f"{width}: {fault}" for fault in page.evaluate(FAULTS)]
            if theme:
                page.emulate_media(color_scheme=theme)
                if not page.evaluate("'axe' in window"):
                    page.evaluate(Axe().axe_script)
                found += [f"{theme}: {violation}" for violation in page.evaluate(VIOLATIONS, theme)]
        if found:
            faults[name] = found
    assert not faults, pformat(faults, width=200)


def test_five_characters_three_enemies_and_what_waits_fit_a_small_laptop(screens, game):
    party = [game.dolphin(name) for name in ("Gabi", "Luis")]
    party += [
        game.player(name, book)
        for name, book in (("Rook", "gunlugger"), ("Marlow", "angel"), ("Vox", "hocus"))
    ]
    enemies = [
        game.threat(name, "gang", harm=3, armor=1).id for name in ("Raiders", "Snipers", "Choir")
    ]
    game.mc.do("link-saved")
    game.mc.do("start-battle", {"party": [person.id for person in party], "enemies": enemies})
    party[0].set(charged=True, hunger=1, forward=1)
    party[0].do("report-mission", character=party[0].id, mission="scout")
    party[0].do("attack", character=party[0].id, weapon=f"{party[0].id}/magnefusion")
    game.mc.do("next-tick", seen=0)
    mc = screens.seat(game.mc, (1366, 650))
    shown = mc.page.locator(".battle .brief, .party [role=meter], .waiting .prompt").filter(
        visible=True
    )
    assert shown.count() >= 8 + 13 + 3
    for each in [*shown.all(), mc.meter("Battle")]:
        expect(each).to_be_in_viewport(ratio=1)
    mc.world("Ties")
    expect(mc.page.get_by_role("table")).to_be_visible()


def test_back_returns_to_the_tab_before(screens, gabi):
    phone = screens.seat(gabi)
    phone.tab("Suit")
    phone.tab("Missions")
    phone.page.go_back()
    expect(phone.meter("Gabi: Charge")).to_be_visible()
    phone.page.reload()
    expect(phone.meter("Gabi: Charge")).to_be_visible()
    phone.page.go_back()
    expect(phone.meter("Gabi: Food")).to_be_visible()


def test_the_dashboard_works_by_keyboard_and_lists_its_keys(screens, game, rook):
    mc = screens.seat(game.mc)
    keys = mc.page.keyboard
    keys.press("?")
    mc.sees("Undo the newest entry")
    keys.press("Escape")
    keys.press("b")
    expect(mc.dialog.get_by_label("Name")).to_be_focused()
    keys.type("Night raid\n")
    mc.reads("Battle", "0:00")
    expect(mc.dialog).to_be_hidden()
    keys.press("n")
    mc.reads("Battle", "3:00")
    keys.press("u")
    mc.reads("Battle", "0:00")
    mc.page.get_by_role("button", name="Mark Rook: Harm").focus()
    for said in ("0:00 → 3:00", "3:00 → 6:00"):
        keys.press("Enter")
        expect(mc.log).to_contain_text(f"Rook: Harm {said}")


def test_someone_elses_change_is_highlighted_announced_and_counted(screens, game, gabi, rook):
    phone = screens.seat(gabi)
    phone.page.evaluate(
        """() => new MutationObserver((changes) => changes.forEach(({ target }) => {
            if (target.matches(".changed")) (window.lit ??= []).push(target.dataset.track);
        })).observe(document.body, { subtree: true, attributeFilter: ["class"] })"""
    )
    game.mc.do("mark", holder=gabi.id, track="harm")
    announcer = phone.page.locator("#announcer")
    expect(announcer).to_contain_text("Gabi: Harm 0:00 to 3:00")
    assert "harm" in phone.page.evaluate("window.lit")
    rook.roll("act-under-fire", "4 4")
    expect(announcer).to_contain_text("4 + 4 + 0 cool = 8")
    game.mc.do("ask-roll", {"who": gabi.id, "move": "go-aggro"})
    expect(phone.page).to_have_title("(1) Test campaign · Sitch")
    expect(phone.page.get_by_role("link", name="Sheet", exact=True)).to_have_attribute(
        "data-waiting", "1"
    )


def test_the_screen_stays_awake_for_a_game_session_and_the_app_can_be_installed(
    screens, game, gabi
):
    def watch_the_lock(page):
        page.add_init_script(
            """navigator.wakeLock.request = async () => {
                document.documentElement.dataset.awake = "yes";
                return { release: () => (document.documentElement.dataset.awake = "no") };
            }"""
        )

    phone = screens.seat(gabi, prepare=watch_the_lock)
    game.start_session()
    expect(phone.page.locator("html")).to_have_attribute("data-awake", "yes")
    game.end_session()
    expect(phone.page.locator("html")).to_have_attribute("data-awake", "no")
    manifest = phone.page.request.get(
        phone.page.locator("link[rel=manifest]").get_attribute("href")
    ).json()
    assert manifest["display"] == "standalone"
    assert [phone.page.request.get(icon["src"]).status for icon in manifest["icons"]] == [200, 200]


def test_a_character_and_their_suit_print_with_nothing_to_tap(screens, gabi):
    phone = screens.seat(gabi, LAPTOP)
    phone.page.emulate_media(media="print")
    for name in ("Gabi: Harm", "Gabi: Charge"):
        expect(phone.meter(name)).to_be_visible()
    phone.sees("Reoceanification")
    expect(phone.page.get_by_role("button", name="Mark Gabi: Harm")).to_be_hidden()
    expect(phone.page.get_by_role("navigation")).to_be_hidden()
