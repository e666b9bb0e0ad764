"""What a page does and says while its taps cannot get through."""

import errno
import json

from playwright.sync_api import expect

from campaign.storage import store
from rules.engine.state.pieces import Roll
from rules.engine.state.refusal import Refusal
from tests.browser.screens import Thumb


def go_offline(screen, offline=True):
    screen.page.context.set_offline(offline)
    expect(screen.light).to_contain_text("Offline" if offline else "live")


def badge(button):
    return button.evaluate("(button) => getComputedStyle(button, '::after').content")


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    sides = ("x", "width"), ("y", "height")
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


def test_the_light_says_within_two_seconds_that_a_dialog_or_a_tap_is_slow(far_screens, relay, rook):
    phone = far_screens.seat(rook, prepare=lambda page: page.clock.install())
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    for name in ("Mark Rook: Harm", "Edit name"):
        with relay.stalled():
            phone.tap(name)
            assert phone.button(name).get_attribute("aria-busy") == "true"
            phone.page.clock.run_for(1900)
            assert "slow" in phone.light.text_content()
        phone.is_settled()
    expect(phone.dialog).to_be_visible()


def test_physical_dice_work_offline_for_a_stat_a_move_with_a_pick_and_an_asked_roll(
    screens, game, rook, marlow
):
    game.mc.do("start-battle", {"party": [rook.id, marlow.id]})
    game.mc.do("ask-roll", {"who": rook.id, "move": "act-under-fire"})
    rook.set(forward=1)
    phone = screens.seat(rook)
    phone.tab("Moves")
    phone.tick("Ask before each roll")
    go_offline(phone)

    def throw(dice):
        phone.type("Physical dice", dice)
        phone.confirm()

    phone.tap("Roll", phone.prompt("under fire"))
    throw("1 2")
    phone.tap("Marlow", phone.page.locator(".move", has_text="Provide covering fire"))
    expect(phone.dialog.get_by_label("Marlow")).to_be_checked()
    throw("6 6")
    phone.tab("Sheet")
    phone.tap("Roll 0 Hard")
    phone.type("Physical dice", "9 9")
    phone.page.keyboard.press("Enter")
    expect(phone.dialog).to_contain_text("“9 9” is not a throw of 2 dice")
    throw("4 5")
    phone.tap("Roll 0 Hard")
    phone.type("One-off modifier", "+99999")
    throw("4 6")
    phone.tab("Table")
    phone.tap("Dice", exact=True)
    phone.type("Dice", "3d8")
    phone.tick("Secret", phone.dialog)
    phone.confirm()
    expect(phone.light).to_have_text("Offline · 5 unsent")

    go_offline(phone, False)
    phone.is_settled().sees("was not applied")
    plain = game.entries.get(action="dice")
    assert "3d8" in plain.title and plain.audience
    phone.tap("Reopen")
    expect(phone.dialog.get_by_label("Physical dice")).to_have_value("4 6")
    rolls = game.table.all(Roll)
    assert [(roll.dice, roll.total) for roll in rolls] == [([1, 2], 4), ([6, 6], 12), ([4, 5], 9)]
    assert "Marlow" in rolls[1].name


def test_offline_captions_follow_marks_and_identical_refusals_show_once(screens, game, gabi):
    captions = game.table.rules.tracks["harm"].captions
    phone = screens.seat(gabi)
    harm = phone.page.locator(".clock.large[data-track=harm]")
    expect(harm).to_contain_text(captions[0])
    go_offline(phone)
    phone.button("Mark Gabi: Harm").click(click_count=2)
    expect(harm).to_contain_text(captions[1])
    phone.tab("Suit")
    for _ in range(3):
        phone.tap("Fire")
    assert badge(phone.button("Fire")) == '"×3"'
    go_offline(phone, False)
    expect(phone.toasts).to_contain_text(["Your 3 earlier taps “Fire"])
    expect(phone.toasts).to_have_count(1)


def test_offline_what_happens_once_waits_once_and_no_message_covers_another(screens, game, gabi):
    gabi.do("add-item", {"name": "Rope"}, character=gabi.id, group="gear")
    game.mc.do("start-battle", {"party": [gabi.id]})
    gabi.do("x-card")
    phone = screens.seat(gabi)
    go_offline(phone)
    Thumb(phone, phone.button("Remove Rope")).tap().tap(0.6)
    assert phone.page.evaluate("scrollY") > 100
    assert not overlap(phone.light, phone.page.locator(".strip"))
    phone.tab("Suit")
    phone.tap("Fire")
    Thumb(phone, phone.button("Charge up")).tap().tap(0.6)
    expect(phone.light).to_have_text("Offline · 3 unsent")

    go_offline(phone, False)
    phone.is_settled()
    expect(phone.toasts).to_contain_text(["Rope", "Your earlier tap “Fire"])
    assert not overlap(phone.toasts.first, phone.page.locator(".x-card"))
    phone.tap("Undo", phone.toasts)
    expect(phone.page.locator("#list-gear")).to_contain_text("Rope")


def test_offline_a_switch_paints_and_can_be_switched_back_and_a_refusal_unpaints_it(
    screens, monkeypatch, gabi
):
    phone = screens.seat(gabi)
    switch = phone.page.locator("[data-do*='flag=off-earth']")
    go_offline(phone)
    for pressed in ("true", "false", "true"):
        phone.click(switch)
        expect(switch).to_have_attribute("aria-pressed", pressed)
    go_offline(phone, False)
    phone.is_settled()
    assert gabi["off-earth"]

    def refuse(*_):
        raise Refusal("moved-on", "Not now.")

    monkeypatch.setattr(store, "save", refuse)
    phone.click(switch)
    phone.sees("Not now.")
    expect(switch).to_have_attribute("aria-pressed", "true")


def test_a_full_disk_is_named_once_and_the_tap_waits_it_out(screens, monkeypatch, rook):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    phone = screens.seat(rook)
    with monkeypatch.context() as patch:
        patch.setattr(store, "save", full)
        phone.tap("Mark Rook: Harm")
        expect(phone.light).to_have_text("Disk full · 1 unsent")
        expect(phone.toasts).to_contain_text(["disk is full"])
    phone.is_settled()
    expect(phone.toasts).to_have_count(0)
    assert rook["harm"] == 1


def test_taps_and_drafts_that_the_first_release_left_in_a_browser_are_delivered(
    screens, game, rook
):
    newcomer = game.join("Alex")
    newcomer.do("create", {"playbook": "blank"}, character=newcomer.id, step=newcomer.sheet.step)
    here = f"/at/{game.mc.seat.slug}/"
    mark = {"target": f"mark/?holder={rook.id}&track=harm&step=1", "body": ""}
    mark |= {"track": f"{rook.id}/harm", "hoped": 1}
    dialog = {"target": "add-threat/?form=npc", "body": "asked=1&name=Dremmer"}
    dialog |= {"form": "dialog-form", "label": "New NPC", "inDialog": True}
    left = {
        "localStorage": {
            f"outbox:{here}{key}": {"key": key, **tap}
            for key, tap in {"1700000000000-a-b": mark, "1700000000001-c-d": dialog}.items()
        },
        "sessionStorage": {
            f"draft:{here}create-{newcomer.id}-name": [["asked", "1"], ["name", "Dune"]],
            f"dialog:{here}message/": f"asked=1&to={rook.id}&text=Orbit+says+hold",
        },
    }
    mc = screens.seat(game.mc)
    for kind, items in left.items():
        for key, value in items.items():
            mc.page.evaluate(f"(item) => {kind}.setItem(...item)", [key, json.dumps(value)])
    mc.page.reload()
    mc.reads("Rook: Harm", "3:00")
    expect(mc.log).to_contain_text("Dremmer")
    mc.tap("Message", exact=True)
    expect(mc.dialog.get_by_label("Message", exact=True)).to_have_value("Orbit says hold")
    mc.page.goto(f"{here}?character={newcomer.id}")
    expect(mc.page.get_by_label("Name", exact=True)).to_have_value("Dune")
