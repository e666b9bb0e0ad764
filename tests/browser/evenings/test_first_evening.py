import shutil

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, Screens
from tests.servers import Server, first_run_in

CLASSES_OF_TABS = "[...document.querySelectorAll('[data-tab]')].map((tab) => tab.className)"


def join(screens, invitation, name):
    phone = screens.open(invitation)
    phone.type("Your name", name)
    phone.tap("Join the table")
    return phone.is_live()


def build_a_dolphin(phone):
    phone.tap("Space Marine Mammal")
    phone.tap("Gabi")
    phone.tap("Bottlenose dolphin")
    phone.page.reload()
    expect(phone.page.get_by_label("Look")).to_have_value("Bottlenose dolphin")
    phone.tap("Next")
    phone.tap("Cool +2 · Hard +1")
    phone.sees("Walkingsuit calibration")
    phone.page.reload()
    phone.tap("Next")
    phone.tap("Incursion")
    for system in ("Jumpjets", "Adaptive camo", "Magnefusion"):
        phone.tick(system)
    phone.tick("Heavy armor", phone.page.get_by_role("group", name="One more system"))
    phone.tap("Next")
    phone.tick("Weird")
    phone.tap("Finish")


def test_a_table_goes_from_the_empty_home_page_to_play_and_is_still_there_after_a_crash(
    chromium, tmp_path, tmp_path_factory
):
    # The first run has compressed these already, which is a third of a first start.
    shutil.copytree(first_run_in(tmp_path_factory).data_dir / "static", tmp_path / "data/static")
    with Server(tmp_path / "data") as server, Screens(chromium, server.url) as screens:
        mc = screens.open("/", LAPTOP)
        mc.page.get_by_role("link", name="Start a campaign").click()
        mc.type("Campaign name", "Ash Harbor")
        mc.tap("Start the campaign")
        mc.sees("This invitation opens only on this computer")
        mc.sees("Save your own link")
        invitation = mc.page.get_by_label("Invitation link").first.input_value()
        code = mc.page.locator(".code").first.text_content()

        gabi = join(screens, invitation, "Sam")
        build_a_dolphin(gabi)
        assert gabi.taps < 20
        gabi.sees("intimidating walkingsuit")
        # The sheet that creation has turned into is laid out as one that is loaded afresh.
        grown = gabi.page.evaluate(CLASSES_OF_TABS)
        gabi.page.reload()
        assert grown == gabi.is_live().page.evaluate(CLASSES_OF_TABS)

        rook = screens.open("/")
        rook.type("Type the code that your MC reads out", f" {code.lower().replace('-', ' ')}")
        rook.tap("Join")
        rook = join(screens, rook.page.url, "Alex")
        rook.tap("Blank playbook")
        rook.type("Name", "Rook")
        rook.tap("Next")
        rook.type("Hard", "+2")
        rook.type("Hot", "−1")
        rook.tap("Next")
        rook.tap("Finish")

        gabi.tab("Suit")
        gabi.sees("power +2 · agility +1 · armor 3")
        gabi.tap("Mark Gabi: Charge")
        mc.reads("Gabi: Charge", "3:00")
        mc.tap("Mark Rook: Harm")
        rook.reads("Rook: Harm", "3:00")
        rook.tap("Roll +2 Hard")
        expect(rook.tray).to_contain_text("+ 2 hard")
        total = rook.tray.locator(".total").text_content()
        for screen in (gabi, mc):
            expect(screen.page.locator(".total").filter(visible=True).first).to_have_text(total)
        rook.tab("Table")
        rook.reads("Gabi: Charge", "3:00")
        expect(mc.page.get_by_role("article", name="Gabi")).to_contain_text("here")

        server.kill()
        expect(gabi.page.locator("#status")).to_contain_text("Offline")
        gabi.tap("Mark Gabi: Charge")
        server.start()
        for screen in (mc, gabi, rook):
            screen.reads("Gabi: Charge", "6:00")
        mc.page.reload()
        mc.reads("Rook: Harm", "3:00")
        expect(mc.log).to_contain_text("Rook · Hard")


def test_the_demo_shows_a_dashboard_and_a_live_sheet_side_by_side(screens):
    visitor = screens.open("/", LAPTOP)
    visitor.tap("Try the demo")
    dashboard, phone = (visitor.page.frame_locator("iframe").nth(n) for n in (0, 1))
    expect(dashboard.get_by_role("meter", name="Battle")).to_have_attribute(
        "aria-valuetext", "6:00"
    )
    phone.get_by_role("button", name="Mark Gabi: Harm").click()
    expect(dashboard.get_by_role("meter", name="Gabi: Harm")).to_have_attribute(
        "aria-valuenow", "1"
    )
    visitor.page.goto("/")
    visitor.sees("The Drowned Interstate")


def test_a_player_in_a_new_browser_is_let_back_in_with_one_tap(screens, game, gabi):
    mc = screens.seat(game.mc)
    phone = screens.open(f"/join/{game.snapshot.campaign.invitation}/")
    phone.unfold("I'm already at this table")
    phone.tap("Gabi")
    mc.tap("Approve")
    phone.reads("Gabi: Harm", "0:00")


def test_a_character_made_in_advance_appears_on_the_phone_that_it_is_handed_to(screens, game):
    newcomer = game.join("Alex")
    phone, mc = screens.seat(newcomer), screens.seat(game.mc)
    mc.tap("Make a character in advance")
    mc.tap("Blank playbook")
    mc.type("Name", "Rook")
    mc.tap("Next")
    mc.sees("Type your stats")
    mc.tap("Next")
    mc.tap("Finish")
    mc.tap("Hand over")
    mc.tick("Alex", mc.dialog)
    mc.confirm()
    phone.reads("Rook: Harm", "0:00")


def test_a_revoked_seat_is_turned_out_at_once(screens, game, gabi):
    phone, mc = screens.seat(gabi), screens.seat(game.mc)
    mc.tab("Invite")
    mc.unfold("Gabi")
    mc.tap("Revoke")
    mc.confirm()
    phone.sees("Not your seat")


def test_an_mc_who_replaces_their_own_link_stays_seated(screens, game):
    mc = screens.seat(game.mc)
    mc.tab("Invite")
    mc.unfold("MC")
    mc.tap("Replace the link")
    with mc.page.expect_navigation():
        mc.tap("Confirm")
    mc.is_live().sees("Seats")
    assert game.snapshot.seats["seat-1"].token != game.mc.seat.token
