from playwright.sync_api import expect

from campaign.pictures import storing
from tests.pictures.files import WHITE, corners, quarters, saved

PHOTO = {"name": "IMG_1.HEIC", "mimeType": "", "buffer": saved(quarters(600, 400), "HEIF")}
HAND_OVER = """(target, [how, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "image.png"));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    target.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""


def hand_over(locator, how, content):
    locator.evaluate(HAND_OVER, [how, list(content)])


def is_drawn(image):
    image.scroll_into_view_if_needed()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def test_a_portrait_survives_a_refusal_and_a_failed_try_and_is_cropped(screens, game, gabi):
    screen = screens.seat(gabi)
    page = screen.page
    assert not page.evaluate("performance.getEntries().some((each) => /uses.js/.test(each.name))")
    screen.tap("Face and pronouns")
    screen.type("Pronouns", "she/her")
    screen.tap("Add a portrait")
    chooser = page.get_by_label("Choose a picture")
    chooser.set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": b"<svg/>"})
    screen.sees("That file is an SVG drawing.")
    page.route("**/pictures/", lambda route: route.abort())
    chooser.set_input_files(PHOTO)
    screen.sees("Not sent yet")
    page.unroute_all()
    page.get_by_label("Zoom", exact=True).fill("3")
    page.locator(".stage").hover()
    page.mouse.down()
    page.mouse.move(-900, -900)
    page.mouse.up()
    # The line also drops as the new face is first fetched.
    page.route("**/face.webp", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "face.webp" in request.url):
        screen.tap("Use this portrait")
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")
    is_drawn(page.locator(".own-face img"))
    sheet = game.table.party()[0]
    assert corners(storing.read(game.campaign_id, sheet.portrait)) == [WHITE] * 4
    assert sheet.pronouns == "she/her"


def test_a_pasted_picture_opens_for_everyone_and_a_dropped_one_goes_in_a_page(screens, game, gabi):
    mc, player = screens.seat(game.mc), screens.seat(gabi)
    hand_over(mc.page.locator("#say-line"), "paste", saved(quarters()))
    mc.type("Words to go with it", "The weir")
    mc.tap("Show everyone")
    viewer = player.page.get_by_role("dialog", name="Picture")
    is_drawn(viewer.locator("img"))
    is_drawn(mc.log.locator(".entry", has_text="The weir").locator("img"))
    mc.tap("Stop showing")
    expect(viewer).to_be_hidden()

    player.world("Journal")
    player.tap("Edit Shared notes")
    notes = player.page.get_by_role("textbox", name="Shared notes")
    hand_over(notes, "drop", saved(quarters(), "GIF"))
    expect(notes).not_to_have_value("")
    player.tap("Done", player.page.locator(".leaf"))
    is_drawn(player.page.locator(".leaf .prose img"))
