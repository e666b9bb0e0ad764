"""Drawing a map together, and pinning things to it."""

import re

from playwright.sync_api import expect
from pytest import approx

from play.exports import writing
from rules.engine.state.pieces import Map, Pin
from tests.browser.maps import TOUCH, Easel
from tests.pictures.files import quarters, saved
from tests.servers import wait_until
from tests.worlds import exported, restored
from world.models import Stroke

RED_INK, VIOLET = (0xB3, 0x30, 0x1A), (0x6A, 0x3F, 0xD0)


def has(image, colour):
    return colour in {each for _, each in image.getcolors(1 << 24)}


def test_three_draw_on_a_photo_at_once_and_end_with_the_same_map(app, screens, game, rook, marlow):
    mc = Easel.opened(screens.seat(game.mc))
    photo = {"name": "weir.jpg", "mimeType": "image/jpeg", "buffer": saved(quarters(), "JPEG")}
    mc.page.get_by_label("Map picture").set_input_files(photo)
    steady, patchy = (Easel.opened(screens.seat(each, **TOUCH)) for each in (rook, marlow))
    everyone = mc, steady, patchy
    for easel in everyone:
        expect(easel.stage.locator("img")).to_have_js_property("naturalWidth", 120)
        easel.take("Draw")
    steady.take("Red")

    mc.press((0.2, 0.2))
    mc.move((0.4, 0.3))
    steady.sees_a_stroke_being_made()
    steady.press((0.2, 0.6))
    patchy.press((0.7, 0.4))
    for easel, spot in zip(everyone, [(0.6, 0.2), (0.8, 0.6), (0.3, 0.5)], strict=True):
        easel.move(spot)
    patchy.page.context.set_offline(True)
    for easel in everyone:
        easel.lift()
    patchy.drag((0.5, 0.4), (0.5, 0.6))
    patchy.drag((0.6, 0.4), (0.6, 0.6))
    patchy.take("Undo my last stroke")
    mc.take("Only I see it").drag((0.3, 0.8), (0.7, 0.8))
    expect(patchy.screen.light).to_contain_text("4 unsent")

    # Its page closes while it is offline, and the next one sends what is left.
    address = patchy.page.url
    patchy.page.goto("about:blank")
    patchy.page.context.set_offline(False)
    patchy.page.goto(address)
    for easel, count in zip(everyone, (5, 4, 4), strict=True):
        easel.shows(count)
    wait_until(lambda: Stroke.objects.filter(flips=1).count() == 1)
    assert Stroke.objects.count() == 6
    agreed = mc.image()
    assert has(agreed, RED_INK)
    assert not has(agreed, VIOLET)
    assert has(mc.image("Download with secrets"), VIOLET)
    assert steady.image() == patchy.image() == agreed

    app.stop()
    app.start()
    for easel, count in zip(everyone, (5, 4, 4), strict=True):
        easel.page.reload()
        easel.shows(count)
        assert easel.image() == agreed

    copy = restored(exported(game, writing.as_zip))
    for easel, name, count in zip(everyone, ("MC", "Rook", "Marlow"), (5, 4, 4), strict=True):
        easel.page.goto(f"/seat/{copy.people[name].seat.token}/")
        easel.screen.tap("Take this seat")
        easel.screen.world("Map")
        easel.shows(count)
        assert easel.image() == agreed


def test_pins_and_the_mcs_view_reach_a_phone_that_polls_and_the_table_screen(screens, game, rook):
    def without_a_socket(page):
        page.add_init_script("window.WebSocket = undefined")

    game.mc.do("add-map", {"name": "The coast"})
    tv, phone = screens.seat(game.screen()), screens.seat(rook, prepare=without_a_socket, **TOUCH)
    mc = Easel.opened(screens.seat(game.mc))
    mc.take("Place a pin").drag((0.5, 0.5))
    mc.screen.type("Or a new place", "The ferry")
    mc.screen.confirm()
    expect(mc.pin("The ferry")).to_be_visible()
    mc.take("Draw").drag((0.4, 0.4), (0.6, 0.4))
    mc.take("Zoom in", "Show everyone")

    phone, tv = Easel(phone), Easel(tv)
    phone.shows(1)
    tv.shows(1)
    mc.take("Ping").drag((0.5, 0.3))
    expect(phone.stage.locator(".ping")).to_have_text("MC")
    phone.drag(phone.spot_of("The ferry"), (0.6, 0.5), (0.75, 0.5))
    wait_until(lambda: tv.spot_of("The ferry")[0] > 0.7)
    expect(phone.page.locator(".drawer")).to_be_hidden()

    wait_until(lambda: game.table.all(Pin)[0].x > 7000)
    before = game.table.all(Pin)[0].y
    mc.pin("The ferry").press("Shift+ArrowUp")
    wait_until(lambda: game.table.all(Pin)[0].y < before)
    # Or the phone's next poll could move it from under the finger.
    expect(phone.stage.locator(".pin")).to_have_attribute("data-y", str(game.table.all(Pin)[0].y))
    phone.pin("The ferry").tap()
    expect(phone.page.locator(".drawer h2").first).to_have_text("The ferry")

    game.mc.do("show-map", map_id=game.table.all(Map)[0].id, shown=0)
    expect(tv.stage).to_have_count(0)
    expect(phone.stage).to_have_count(0)


def test_labels_the_eraser_zoom_the_lock_and_pins_in_words(screens, game, rook, marlow):
    game.mc.do("add-map", {"name": "The coast"})
    coast = game.table.all(Map)[0].id
    game.mc.do("add-pin", {"line": "The ferry"}, map_id=coast, x=3000, y=4000)
    game.mc.do("add-map", {"name": "The pit", "hidden": "yes"})
    mc, phone = Easel.opened(screens.seat(game.mc)), Easel.opened(screens.seat(rook, **TOUCH))

    phone.take("Add a label").drag((0.7, 0.4))
    phone.page.get_by_role("textbox", name="Label").fill("<b>Reef</b>")
    phone.page.keyboard.press("Enter")
    mc.shows(1)
    mc.take("Draw").drag((0.4, 0.6), (0.6, 0.6))
    phone.shows(2)
    phone.take("Undo my last stroke")
    wait_until(lambda: Stroke.objects.filter(flips=1))
    assert Stroke.objects.get(flips=1).text == "<b>Reef</b>"
    phone.take("Eraser").drag((0.5, 0.4), (0.5, 0.65))
    mc.shows(0)
    phone.take("Undo my last stroke")
    mc.shows(1)

    # The fingers part to 1.8 times as far, and the pen in hand leaves no mark.
    phone.take("Draw", "See it all").pinch([(0.4, 0.5), (0.6, 0.5)], [(0.32, 0.5), (0.68, 0.5)])
    wait_until(lambda: phone.spot_of("The ferry")[0] == approx(0.5 - 0.25 * 1.8, abs=0.02))
    before = mc.spot_of("The ferry")
    mc.move((0.5, 0.5))
    mc.page.mouse.wheel(0, -100)
    wait_until(lambda: mc.spot_of("The ferry")[0] < before[0] - 0.02)

    # A pin that is still held moves on the other screen.
    phone.take("See it all")
    mc.take("Move", "See it all")
    wait_until(lambda: mc.spot_of("The ferry") == approx(before, abs=0.01))
    mc.press(before)
    mc.move((0.7, 0.5))
    wait_until(lambda: phone.spot_of("The ferry")[0] > 0.7)
    assert game.table.all(Pin)[0].x == 3000
    mc.lift()

    phone.take("Pins", "Add a pin")
    phone.page.get_by_label("Who or what").select_option(label="Marlow")
    phone.screen.confirm()
    phone.take("Pins", "Move Marlow")
    phone.page.get_by_label("A step to the").select_option("south")
    phone.page.get_by_label("Of", exact=True).select_option(label="The ferry")
    phone.screen.confirm()
    expect(mc.pin("Marlow")).to_have_accessible_name(re.compile("south of The ferry"))

    mc.menu("Locked")
    phone.screen.sees("has locked this map")
    expect(phone.screen.button("Eraser")).to_have_count(0)
    mc.page.locator("#map-title").click()
    mc.page.get_by_role("link", name="The pit").click()
    mc.shows(0)
    mc.screen.tab("Threats")
    mc.screen.world("Map")
    mc.take("Reveal to all")
    expect(phone.page.locator("#map-title")).to_contain_text("The pit")
    assert Stroke.objects.count() == 2

    # The MC thinks of the secret layer only once the words are typed.
    mc.take("Add a label").drag((0.5, 0.5))
    mc.page.get_by_role("textbox", name="Label").fill("Ambush")
    mc.screen.tap("Only I see it")
    mc.page.keyboard.press("Enter")
    wait_until(lambda: Stroke.objects.filter(text="Ambush"))
    assert Stroke.objects.get(text="Ambush").layer.secret
