"""Ending a game session, and coming back to the next."""

from playwright.sync_api import expect

from tests.recaps.helpers import evening, wait

NO_CLIPBOARD = """Object.defineProperty(navigator, "clipboard", {value: undefined});
document.addEventListener("copy", ({target}) => {
  window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
});"""


def test_an_evening_is_ended_copied_and_remembered(screens, game, rook):
    evening(game, rook)
    mc, phone = screens.seat(game.mc), screens.seat(rook)
    mc.tap("End session")
    mc.dialog.get_by_label("Title").fill("Dry tanks")
    mc.dialog.get_by_label("Cliffhanger").fill("Engines!")
    mc.confirm()
    phone.tap("Give a star and a wish")
    phone.dialog.get_by_label("Your wish").fill("A car chase")
    phone.confirm()
    expect(phone.page.get_by_role("region", name="Stars and wishes")).to_have_count(0)

    mc.page.add_init_script(NO_CLIPBOARD)
    mc.page.goto(f"/at/{game.mc.seat.slug}/log/")
    mc.tap("Copy for the group")
    expect(mc.button("Copied")).to_be_visible()
    copied = mc.page.evaluate("window.copied")
    assert copied.startswith("# Session 1: Dry tanks")
    assert ("- Keeler is dead" in copied, "A car chase" in copied) == (True, True)
    assert "Zq" not in copied

    wait(game, weeks=3)
    phone.page.reload()
    phone.is_live()
    laptop = screens.seat(rook, (1366, 768))
    greeting = laptop.page.get_by_role("region", name="Last time")
    expect(greeting).to_contain_text("Engines!")
    phone.tap("Got it")
    expect(greeting).to_have_count(0)
