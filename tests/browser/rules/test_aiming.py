"""Picking a target from the scene, and the MC's count of who has not rolled."""

from playwright.sync_api import expect


def test_a_face_is_picked_in_two_taps_even_offline_and_anyone_else_from_a_list(screens, mc, rook):
    mc.do("add-person", {"line": "Foster"})
    mc.game.threat("Dremmer", visibility="shown")
    phone = screens.seat(rook)
    phone.tab("Moves")
    phone.page.context.set_offline(True)
    phone.taps = 0
    phone.tap("Roll Go aggro")
    phone.tap("Foster")
    assert phone.taps == 2
    expect(phone.page.locator("#move-go-aggro")).to_be_hidden()
    phone.page.context.set_offline(False)
    expect(phone.tray).to_contain_text("Rook · Go aggro: Foster")
    phone.is_live()
    phone.tap("Roll Read a person")
    phone.tap("More people and options")
    phone.dialog.get_by_role("combobox", name="Whom").select_option(label="Dremmer")
    expect(phone.dialog.get_by_label("Someone else")).not_to_be_checked()
    phone.type("Physical dice", "6 6")
    phone.tap("Roll", phone.dialog)
    expect(phone.tray).to_contain_text("hold 3 on Dremmer")


def test_the_time_since_a_roll_counts_by_itself_on_a_clock_that_is_wrong(screens, game, rook):
    game.start_session()
    laptop = screens.seat(game.mc)
    laptop.page.clock.install(time=1_000_000)
    laptop.page.reload()
    laptop.is_live()
    chip = laptop.page.get_by_role("article", name="Rook").get_by_text("No roll for")
    expect(chip).to_be_hidden()
    laptop.page.clock.fast_forward("25:05")
    expect(chip).to_be_visible()
    expect(chip).to_have_text("No roll for 25 minutes")
