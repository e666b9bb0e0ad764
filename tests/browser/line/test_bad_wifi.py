import random

from playwright.sync_api import expect

from rules.engine.state.pieces import Roll
from tests.browser.screens import Thumb
from tests.random_play import random_tap, seat_a_party
from tests.servers import wait_until

TAPS = "**/do/**"


def test_ten_quick_taps_all_count(screens, game, rook):
    phone = screens.seat(rook)
    phone.page.get_by_role("button", name="Mark Rook: Barter").click(click_count=10)
    screens.seat(game.mc).sees("Barter 10")
    assert rook["barter"] == 10


def test_a_tapped_clock_paints_before_the_server_answers_and_then_agrees_with_it(screens, rook):
    phone, held = screens.seat(rook), []
    phone.page.route(TAPS, lambda route: held.append(route))
    phone.tap("Mark Rook: Harm")
    phone.reads("Rook: Harm", "3:00")
    assert rook["harm"] == 0
    rook.set(harm=2)
    wait_until(lambda: phone.page.title() and held)[0].continue_()
    phone.reads("Rook: Harm", "9:00")


def test_a_wedge_sets_the_clock_and_the_last_filled_wedge_clears_itself(screens, rook):
    phone = screens.seat(rook)
    wedge = phone.meter("Rook: Harm").locator("[data-to='4']")
    thumb = Thumb(phone, wedge)
    for time in ("10:00", "9:00"):
        thumb.again().tap()
        phone.reads("Rook: Harm", time)
    expect(phone.log).to_contain_text("10:00 → 9:00")


def test_an_open_dialog_and_a_half_made_choice_survive_other_peoples_changes(
    screens, game, gabi, rook
):
    gabi.roll("seize-by-force", "4 4")
    phone, mc = screens.seat(gabi), screens.seat(game.mc)
    phone.tick("You have it firmly")
    mc.tap("New countdown")
    mc.type("Name", "The flo")
    gabi.set(harm=1)
    rook.roll("act-under-fire", "3 3")
    for screen in (phone, mc):
        expect(screen.log).to_contain_text("3 + 3")
    expect(phone.page.get_by_label("You have it firmly")).to_be_checked()
    mc.page.keyboard.type("od")
    expect(mc.dialog.get_by_label("Name")).to_have_value("The flood")


def test_offline_taps_show_as_unsent_survive_a_reload_and_are_sent_once_in_order(
    screens, game, gabi
):
    gabi.roll("read-a-sitch", "3 3")
    phone = screens.seat(gabi)
    phone.page.context.set_offline(True)
    expect(phone.light).to_have_text("Offline")
    phone.tap("Who is in charge?")
    for name in ("Mark Gabi: Harm", "Mark Gabi: Harm", "Erase Gabi: Harm", "Mark Gabi: Food"):
        phone.tap(name)
    expect(phone.light).to_have_text("Offline · 5 unsent")
    game.mc.do("dismiss", prompt=gabi.prompt().id)

    phone.page.route(TAPS, lambda route: route.abort())
    phone.page.context.set_offline(False)
    phone.page.reload()
    expect(phone.light).to_have_text("Offline · 5 unsent")
    phone.reads("Gabi: Food", "3:00")
    phone.page.unroute(TAPS)
    phone.sees("Your earlier tap")
    phone.sees("no longer here")
    phone.is_settled()
    assert [entry.title for entry in game.entries.filter(action="mark")] == [
        "Gabi: Harm 0:00 → 3:00",
        "Gabi: Harm 3:00 → 6:00",
        "Gabi: Harm 6:00 → 3:00",
        "Gabi: Food 0:00 → 3:00",
    ]


def test_a_roll_whose_answer_was_lost_is_not_rolled_again(screens, game, rook):
    phone, sent = screens.seat(rook), []

    def lose_the_first_answer(route):
        sent.append(route.fetch())
        route.abort() if len(sent) == 1 else route.fulfill(response=sent[-1])

    phone.page.route(TAPS, lose_the_first_answer)
    phone.tap("Roll 0 Cool")
    wait_until(lambda: phone.page.title() and len(sent) == 2)
    phone.is_live()
    assert len(game.table.all(Roll)) == 1


def test_where_sockets_are_blocked_the_page_polls(screens, game, rook):
    def block(page):
        page.route_web_socket("**/live/**", lambda socket: socket.close())

    phone, mc = screens.seat(rook, prepare=block), screens.seat(game.mc)
    mc.tap("Mark Rook: Harm")
    phone.reads("Rook: Harm", "3:00")
    expect(mc.page.get_by_role("article", name="Rook")).to_contain_text("here")


def test_a_page_kept_live_through_random_play_and_lost_sockets_reads_as_a_fresh_one(screens, game):
    people, rng, sockets = seat_a_party(game), random.Random(7), []

    def keep_sockets(page):
        page.route_web_socket(
            "**/live/**", lambda socket: (sockets.append(socket), socket.connect_to_server())
        )

    pages = [screens.seat(person, prepare=keep_sockets) for person in people[:2]]
    for n in range(80):
        random_tap(game, people, rng)
        if n % 25 == 10:
            sockets.pop(0).close()
            pages[0].page.title()
    game.mc.do("dice", {"formula": "7d2"})

    def as_read(screen):
        expect(screen.log).to_contain_text("7d2")
        return screen.page.evaluate(
            """() => [...document.querySelectorAll("[data-panel] *")]
                .filter((e) => !e.matches(".here, .who small *, #seats small"))
                // A live page keeps the entries that have left the running log, and folds them.
                .filter((e) => {
                    const spans = document.querySelector("[data-feed]").dataset.feed;
                    const oldest = Number(spans.split("-").at(-1));
                    const entry = e.closest(".entry");
                    return entry ? entry.id.slice(6) >= oldest : !e.closest(".log");
                })
                .map((e) => [e.tagName, e.id, e.dataset.do, e.ariaValueNow, e.ariaPressed, e.value,
                    // The page counts idle minutes by its own clock.
                    e.children.length || e.dataset.idle ? "" : e.textContent.trim(),
                ].join("|"))"""
        )

    for screen in pages:
        live = as_read(screen.is_live())
        screen.page.reload()
        assert live == as_read(screen.is_live())


def test_a_phone_that_wakes_with_a_dead_socket_notices_and_catches_up(screens, game, rook):
    lines = []

    def relay(socket):
        line = {"up": True}
        lines.append(line)
        socket.connect_to_server().on_message(lambda frame: line["up"] and socket.send(frame))

    def prepare(page):
        page.clock.install()
        page.route_web_socket("**/live/**", relay)

    phone = screens.seat(rook, prepare=prepare)
    lines[0]["up"] = False
    rook.set(harm=2)
    phone.reads("Rook: Harm", "0:00")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.clock.fast_forward(6000)
    phone.reads("Rook: Harm", "6:00")


def test_a_captive_portal_or_a_dead_tunnel_does_not_swallow_a_tap(screens, rook):
    phone, statuses = screens.seat(rook), [200, 404]
    phone.page.route(
        TAPS, lambda route: route.fulfill(status=statuses.pop(), body="Log in"), times=2
    )
    phone.tap("Mark Rook: Harm")
    expect(phone.log).to_contain_text("Rook: Harm 0:00 → 3:00")


def test_a_dialog_left_open_keeps_what_changed_meanwhile(screens, gabi):
    phone = screens.seat(gabi)
    phone.tap("Edit name")
    phone.type("Look", "Scarred")
    gabi.set(shattered=True)
    phone.confirm()
    assert (gabi.sheet.details["look"], gabi["shattered"]) == ("Scarred", True)


def test_prose_in_a_dialog_outlives_escape(screens, game, gabi):
    mc = screens.seat(game.mc)
    mc.tap("Message", exact=True)
    mc.type("Message", "Orbit says hold")
    mc.page.keyboard.press("Escape")
    mc.tap("Message", exact=True)
    expect(mc.dialog.get_by_label("Message", exact=True)).to_have_value("Orbit says hold")
