"""Two taps 120 to 200 ms apart are one action, on a fast line and a slow one."""

import time

from playwright.sync_api import expect

from rules.engine.state.pieces import Character, Roll
from tests.browser.screens import Thumb


def count(game, action):
    return game.entries.filter(action=action).count()


def test_a_doubled_shot_roll_or_charge_happens_once_and_a_meant_one_twice(
    screens, dice, game, gabi
):
    dice(4, 4, 4, 4)
    phone = screens.seat(gabi)
    Thumb(phone, phone.button("Sharp (highlighted)")).tap().tap(0.12, drift=12)
    phone.is_settled()
    assert (len(game.table.all(Roll)), gabi["experience"]) == (1, 1)

    phone.tab("Suit")
    thumb = Thumb(phone, phone.button("Charge up")).tap()
    expect(phone.button("Cool down")).to_be_visible()
    thumb.tap(0.2)
    phone.is_settled()
    assert gabi["charged"]

    thumb = Thumb(phone, phone.button("Fire")).tap()
    phone.reads("Gabi: Ammo", "3:00")
    thumb.tap(0.2)
    phone.is_settled()
    assert gabi["ammo"] == 1
    phone.tap("Fire")
    phone.reads("Gabi: Ammo", "6:00")


def test_next_tick_plays_one_tick_by_tap_or_key_and_does_not_end_the_battle(screens, game, rook):
    game.mc.do("start-battle", {"party": [rook.id]})
    mc = screens.seat(game.mc)
    keys = Thumb(mc).press("n")
    mc.reads("Battle", "3:00")
    keys.press("n", 0.15)
    mc.button("Next tick").focus()
    keys = Thumb(mc).press("Enter")
    mc.reads("Battle", "6:00")
    keys.press("Enter", 0.15)
    mc.is_settled()
    assert count(game, "next-tick") == 2

    # A menu may open under the thumb.
    Thumb(mc, mc.button("More for Rook")).tap().tap(0.15)
    expect(mc.button("Ask them to roll")).to_be_visible()
    mc.page.keyboard.press("Escape")

    game.mc.do("mark", holder=game.table.battle.id, track="countdown", to=5)
    mc.reads("Battle", "11:00")
    thumb = Thumb(mc, mc.button("Next tick")).tap()
    mc.reads("Battle", "12:00")
    thumb.tap(0.15)
    mc.is_settled()
    assert game.table.battle


def test_a_second_tap_does_not_act_in_a_dialog_under_one_or_on_the_next_step(screens, game, rook):
    game.mc.do("start-battle", {"party": [rook.id]})
    mc = screens.seat(game.mc, (660, 500))
    opener, confirm = mc.button("Dice", exact=True), mc.page.locator("#dialog-confirm")
    # Scroll the button to where its dialog's Confirm comes up.
    opener.click()
    top = confirm.bounding_box()["y"]
    mc.tap("Cancel")
    opener.evaluate("(button, top) => scrollBy(0, button.getBoundingClientRect().top - top)", top)
    thumb = Thumb(mc, opener).tap()
    expect(mc.dialog).to_be_visible()
    assert 0 < thumb.y - confirm.bounding_box()["y"] < 44
    thumb.tap(0.2)
    mc.is_settled()
    assert count(game, "dice") == 0

    thumb.again().tap()
    expect(mc.dialog).to_be_hidden()
    thumb.tap(0.2)
    mc.is_settled()
    expect(mc.dialog).to_be_hidden()
    assert count(game, "dice") == 1

    newcomer = game.join("Alex")
    newcomer.do("create", {"playbook": "blank"}, character=newcomer.id, step=newcomer.sheet.step)
    phone = screens.seat(newcomer)
    phone.type("Name", "Dune")
    phone.tap("Next")
    phone.sees("Type your stats")
    phone.button("Next").focus()
    keys = Thumb(phone).press("Enter")
    phone.button("Finish").focus()
    keys.press("Enter", 0.2)
    phone.is_settled()
    assert game.table.get(Character, newcomer.id).step == "finish"


def test_every_tap_on_plus_counts_and_a_doubled_wedge_stays_set(screens, game, rook, marlow):
    phone = screens.seat(rook)
    Thumb(phone, phone.button("Raise Rook's Hx with Marlow")).tap().tap(0.12).tap(0.24)
    Thumb(phone, phone.meter("Rook: Harm").locator("[data-to='2'] path")).tap().tap(0.15)
    phone.is_settled()
    assert (rook.hx(marlow), rook["harm"]) == (3, 2)

    # A redraw pushes the stepper from under the thumb, between two taps.
    plus = phone.button("Mark Rook: Barter")
    thumb = Thumb(phone, plus)
    plus.evaluate(
        """(plus, spot) => plus.addEventListener("click", () => setTimeout(() => {
            const emit = (name) => document.dispatchEvent(new CustomEvent(`sitch:${name}`));
            emit("drawing");
            scrollBy(0, -70);
            emit("drawn");
            document.elementFromPoint(...spot).click();
        }), { once: true })""",
        [thumb.x, thumb.y],
    )
    Thumb(phone, plus).tap()
    expect(phone.log).to_contain_text("Barter 1 → 2")


def test_a_doubled_tap_on_a_summary_a_label_or_a_task_does_not_undo_itself(screens, game, rook):
    game.mc.do("write-note", {"text": "- [ ] rope"})
    phone = screens.seat(rook)
    phone.tab("Moves")
    Thumb(phone, phone.page.get_by_text("Ask before each roll")).tap().tap(0.15)
    expect(phone.page.get_by_label("Ask before each roll")).to_be_checked()

    phone.tab("Table")
    Thumb(phone, phone.page.locator("#your-seat > summary")).tap().tap(0.15)
    expect(phone.page.locator("#your-seat")).to_have_attribute("open", "")
    phone.world("Journal")
    task = phone.page.get_by_role("checkbox", name="rope")
    Thumb(phone, task).tap().tap(0.15)
    phone.is_settled()
    expect(task).to_be_checked()
    assert count(game, "tick-text") == 1


def test_on_a_slow_line_an_impatient_tap_is_not_a_second_action(far_screens, relay, game, gabi):
    gabi.set(charged=True)
    phone = far_screens.seat(gabi)
    phone.tab("Suit")
    thumb = Thumb(phone, phone.button("Fire"))
    with relay.stalled():
        thumb.tap()
        assert phone.button("Fire").get_attribute("aria-busy") == "true"
        thumb.tap(0.8)
        expect(phone.light).to_have_text("Line is slow · 1 unsent")
    phone.is_settled()
    assert gabi["ammo"] == 1

    # Another button takes this one's place just as the second tap comes down.
    thumb = Thumb(phone, phone.button("Cool down"))
    with relay.stalled():
        thumb.tap()
        time.sleep(0.6)
        swapped = time.time() - thumb.start
    expect(phone.button("Charge up")).to_be_visible()
    thumb.tap(swapped + 0.1)
    phone.is_settled()
    assert not gabi["charged"] and game.table.all(Roll) == []
