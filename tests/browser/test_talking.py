"""The log as a conversation."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP


def say(screen, line):
    box = screen.page.get_by_role("textbox", name="Say", exact=True)
    box.fill(line)
    box.press("Enter")


def entry(screen, text):
    return screen.log.locator(".entry", has_text=text)


def test_a_thread_is_answered_in_private_and_marked_until_it_is_read(screens, game, rook, marlow):
    rook.do("mark", holder=rook.id, track="barter")
    mc, phone = (
        screens.seat(game.mc),
        screens.seat(rook, timezone_id="Asia/Kolkata", locale="en-GB"),
    )
    mc.tap("Voice and listeners")
    mc.tick("Rook", mc.page.locator("#say-menu"))
    mc.tap("Done")
    say(mc, "Zqmeet me")
    say(mc, "Zqalone")
    table = phone.page.get_by_role("link", name="Table")
    expect(table).to_have_attribute("data-unread", "")
    phone.click(table)
    expect(phone.log.locator(".unread + .entry")).to_contain_text("Zqmeet me")
    expect(table).not_to_have_attribute("data-unread", "")
    phone.tap("Reply", entry(phone, "Zqalone"))
    expect(phone.log.locator(".entry")).to_have_count(2)
    phone.page.reload()
    phone.is_live()
    say(phone, "Zqcoming")
    expect(entry(mc, "Zqcoming")).to_contain_text("private to you and Rook")
    said = game.entries.last()
    minutes = (said.created.hour * 60 + said.created.minute + 330) % (24 * 60)
    expect(entry(phone, "Zqcoming")).to_contain_text(f"{minutes // 60}:{minutes % 60:02}")
    phone.tap("Dice", exact=True)
    expect(phone.page.get_by_role("textbox", name="Say", exact=True)).to_have_value("/r 2d6")
    phone.tap("Leave")
    say(phone, "Hello all")
    expect(entry(phone, "Hello all")).to_be_in_viewport()
    phone.page.set_viewport_size({"width": 320, "height": 640})
    marlow.roll("act-under-fire")
    expect(phone.tray).to_contain_text("Marlow")
    expect(phone.tray.locator(".roll[open]")).to_have_count(0)
    box = phone.page.locator("#say-line").bounding_box()
    assert box["y"] + box["height"] <= phone.tray.bounding_box()["y"]
    game.mc.do("revoke-seat", seat=rook.seat.key)
    expect(mc.page.locator("#say .revoked")).to_have_count(1)
    say(mc, "Zqstill private")
    expect(entry(mc, "Zqstill")).to_be_visible()
    assert [e.title for e in game.entries.seen_by(marlow.seat) if e.is_talk] == ["Hello all"]


def test_earlier_entries_load_and_new_ones_move_nothing(screens, game, rook, marlow):
    for n in range(45):
        marlow.do("say", {"line": f"Line {n}."})
    old = game.entries.get(title="Line 5.")
    for _ in range(3):
        marlow.do("mark", holder=marlow.id, track="barter")
    desk = screens.seat(rook, LAPTOP)
    expect(entry(desk, "Line 5.")).to_have_count(0)
    expect(desk.log.locator(".entry").last).to_be_in_viewport()
    desk.tap("2 changes")
    expect(desk.log.locator(".entry:visible", has_text="Barter")).to_have_count(3)

    desk.log.evaluate("(log) => (log.scrollTop = 0)")
    expect(entry(desk, "Line 5.")).to_have_count(1)
    entry(desk, "Line 6.").evaluate("(row) => row.scrollIntoView({ block: 'center' })")
    expect(desk.button("Newest")).to_be_visible()
    place = entry(desk, "Line 6.").bounding_box()
    marlow.do("say", {"line": "Later"})
    marlow.do("edit-words", {"text": "Line five."}, entry=old.number)
    expect(entry(desk, "Line five")).to_contain_text("corrected")
    expect(desk.button("1 new")).to_be_visible()
    assert abs(entry(desk, "Line 6.").bounding_box()["y"] - place["y"]) < 2
    desk.tap("1 new")
    expect(entry(desk, "Later")).to_be_in_viewport()


def test_someone_still_creating_a_character_talks_and_sees_what_waits_offline(screens, game):
    phone = screens.seat(game.join("Sam"))
    game.mc.do("say", {"line": "Welcome"})
    expect(entry(phone, "Welcome")).to_be_visible()
    phone.page.context.set_offline(True)
    say(phone, "Thanks")
    expect(phone.log.locator(".unsent")).to_have_text("Thanks")
    phone.page.context.set_offline(False)
    expect(entry(phone, "Thanks")).to_contain_text("Sam")
    expect(phone.log.locator(".unsent")).to_have_count(0)
