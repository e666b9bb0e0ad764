"""What a pack's own mechanics look like on a phone."""

from playwright.sync_api import expect

from tests.packs.helpers import GAMES, add
from tests.table import Game


def playing(name):
    game = Game()
    add(game, (GAMES / f"{name}.yaml").read_text("utf-8"))
    return game


def test_fortune_is_spent_on_the_roll_that_killed(screens, dice):
    ida = playing("night-shift").player("Ida", "veteran")
    ida.set(wounds=5)
    phone = screens.seat(ida)
    phone.sees("7 left")
    expect(phone.page.get_by_text("Weapons and armor")).to_have_count(0)
    phone.tab("Moves")
    dice(1, 2)
    phone.tap("Roll Wade in")
    phone.sees("Ida is dead")
    phone.tap("Fortune", phone.tray)
    phone.tab("Sheet")
    phone.reads("Ida: Wounds", "6")
    phone.sees("6 left")


def test_a_friend_spends_the_pool_on_a_miss_and_labels_shift(screens, dice):
    game = playing("young-capes")
    volt, wren = game.player("Volt", "heir"), game.player("Wren", "heir")
    volt.roll("form-up")
    phone, friend = screens.seat(volt), screens.seat(wren)
    friend.sees("Unity 2")
    dice(1, 3)
    phone.tap("Menace")
    friend.tap("Pitch in", friend.tray)
    expect(phone.tray).to_contain_text("You do it, at a price.")
    friend.sees("Unity 1")
    phone.tap("Go it alone", phone.tray)
    phone.tap("Choose", phone.prompt("Shift Volt's labels"))
    phone.tick("Guardian", phone.dialog.get_by_role("group", name="Up"))
    phone.tick("Menace", phone.dialog.get_by_role("group", name="Down"))
    phone.confirm()
    expect(phone.button("Guardian")).to_contain_text("+1")
    assert volt.sheet.stats == {"menace": 1, "guardian": 1, "ordinary": -1}
