"""Dungeon World: a Fighter and a Wizard go from creation through a fight, a camp and a level."""

from playwright.sync_api import expect

from tests.dungeon.helpers import DW
from tests.table import Game


def step(phone, title, *ticks, button="Next"):
    expect(phone.page.get_by_role("heading", name=title).first).to_be_visible()
    for label in ticks:
        phone.tick(label)
    phone.tap(button)


def begin(phone, playbook, name, **scores):
    phone.tap(playbook)
    phone.type("Name", name)
    step(phone, "Who are you?")
    for stat, score in scores.items():
        phone.tap(str(score), phone.page.get_by_role("group", name=stat))
    step(phone, "Set your stats")
    step(phone, "Your moves")


def has_hp(screen, name, left):
    expect(screen.meter(f"{name}: HP")).to_have_attribute("aria-valuenow", str(left))


def test_a_fighter_and_a_wizard_are_made_fight_camp_and_gain_a_level(screens, dice):
    game = Game(DW)
    game.mc.do("link-saved")
    seats = game.join("Brann"), game.join("Ysolde")
    gm, (brann, ysolde) = screens.seat(game.mc), map(screens.seat, seats)

    begin(brann, "Fighter", "Brann", Constitution=15)
    step(brann, "Race and alignment", "Human", "Good")
    step(brann, "Your gear", "Chainmail", "A shield", "22 coins")
    step(brann, "Signature weapon", "Axe", "Close", "Sharp", "Serrated", "Ancient")
    step(brann, "Last things", button="Finish")
    begin(ysolde, "Wizard", "Ysolde", Intelligence=16, Constitution=9, Strength=8)
    step(ysolde, "Race and alignment", "Elf", "Neutral")
    step(ysolde, "Your gear", "Leather armor", "Staff", "A healing potion")
    step(ysolde, "Your spells", "Magic Missile", "Invisibility", "Alarm")
    step(ysolde, "Prepare Spells", "Magic Missile", "Alarm")
    step(ysolde, "Last things", button="Finish")
    has_hp(gm, "Brann", 25)
    has_hp(gm, "Ysolde", 13)
    ysolde.sees("Weight 4 of load 6")
    expect(brann.toasts).to_have_count(0)

    brann.tap("Choose", brann.prompt("Write a bond"))
    brann.tick("Ysolde", brann.dialog)
    brann.tick("I gave my oath to guard them")
    brann.confirm()
    ysolde.sees("I gave my oath to guard Ysolde.")

    gm.tap("Start session")
    gm.confirm()
    gm.type("Add a person", "Ankheg, group, large, plated")
    gm.page.keyboard.press("Enter")
    has_hp(gm, "Ankheg", 10)
    assert gm.page.locator(".present li").bounding_box()["height"] < 50, "a monster is one line"

    # 3 + 3 + STR is an 8. The d10 shows 5, the axe adds 1, and 1 of the 3 armor counts.
    brann.tab("Moves")
    dice(3, 3)
    brann.tap("Roll Hack and Slash")
    brann.tap("Ankheg")
    brann.sees("Damage to Ankheg")
    dice(5)
    brann.tap("Roll d10 + 1", exact=True)
    has_hp(gm, "Ankheg", 5)
    expect(brann.meter("Ankheg: HP")).to_have_count(0)
    # It bites back for 8 + 1, less chainmail and a shield.
    dice(8)
    gm.tap("Roll d8+1", gm.prompt("Ankheg attacks Brann"), exact=True)
    has_hp(gm, "Brann", 18)

    dice(1, 2)
    ysolde.tap("Cast Magic Missile")
    ysolde.tap("Ankheg")
    gm.sees("a miss: your move")
    gm.tap("Attacks d8+1")
    gm.tick("Ysolde", gm.dialog)
    gm.sees("Ysolde takes d8+1, less 1 armor.")
    dice(8)
    gm.confirm()
    has_hp(ysolde, "Ysolde", 5)
    dice(4, 4)
    ysolde.tap("Cast Magic Missile")
    ysolde.tap("Ankheg")
    ysolde.sees("Damage to Ankheg")
    dice(4, 4)
    ysolde.tap("Roll 2d4", exact=True)
    ysolde.sees("Dead: Ankheg")

    # Half of 25 would pass the maximum; half of 13 is 6.
    for phone, name, rested in ((brann, "Brann", 25), (ysolde, "Ysolde", 11)):
        phone.tab("Moves")
        phone.tap("Use Make Camp")
        phone.tap("Eat a ration and sleep")
        has_hp(gm, name, rested)
        phone.tab("Sheet")
        expect(phone.page.locator(".line", has_text="Dungeon rations")).to_contain_text("4 uses")

    # Earlier sessions, which this test does not play. Ysolde also has 1 for her miss.
    seats[0].set(xp=5)
    seats[1].set(xp=seats[1]["xp"] + 4)
    gm.tap("End session")
    gm.confirm()
    gm.tap("Choose", gm.prompt("what did the party achieve"))
    gm.tick("A major discovery")
    gm.tick("A notable foe")
    gm.confirm()
    for phone, move, score in (
        (brann, "Iron Hide", "Constitution 15"),
        (ysolde, "Arcane Ward", "Intelligence 16"),
    ):
        phone.tap("Choose", phone.prompt("End of Session"))
        phone.tick("I did my alignment's deed")
        phone.confirm()
        phone.sees("You have the 8 XP to Level Up")
        phone.tab("Moves")
        phone.tap("Use Level Up")
        phone.sees("The choices for level 2")
        phone.tab("Sheet")
        phone.tap("Choose", phone.prompt("Which score rises"))
        phone.tick(score)
        phone.confirm()
        phone.tap("Choose", phone.prompt("move"))
        phone.tick(move)
        phone.confirm()
    ysolde.tap("Choose", ysolde.prompt("Choose a spell"))
    ysolde.tick("Charm Person")
    ysolde.confirm()
    # A point of Constitution is a hit point, Iron Hide is +1 armor and Arcane Ward +2.
    has_hp(gm, "Brann", 26)
    for name in ("Brann", "Ysolde"):
        row = gm.page.get_by_role("article", name=name)
        expect(row).to_contain_text("Level 2")
        expect(row).to_contain_text("Armor 3")
        expect(row).not_to_contain_text("XP")
