from playwright.sync_api import expect

from tests.table import EPU, Game


def test_a_game_session_runs_through_a_mission_a_resupply_and_an_improvement(
    screens, dice, game, gabi, rook
):
    gabi.set(experience=4, ammo=5)
    mc, phone = screens.seat(game.mc), screens.seat(gabi)
    mc.tap("Start session")
    mc.tap("Confirm", mc.dialog)
    phone.reads("Gabi: Food", "3:00")

    phone.tab("Suit")
    phone.tap("Fire")
    phone.sees("The suit is in baseline")
    dice(6, 6)
    phone.tap("Charge up", phone.page.get_by_role("alert"))
    phone.sees("Charged up")
    phone.tap("Fire")
    phone.reads("Gabi: Ammo", "12:00")

    phone.tab("Missions")
    phone.tap("Report done Scout/survey")
    expect(mc.page).to_have_title("(2) Test campaign · Sitch")
    mc.tap("Confirm", mc.prompt("Scout/survey"))
    phone.tap("Choose", phone.prompt("Resupply"))
    phone.tick("Ammo", phone.dialog)
    phone.confirm()
    mc.reads("Gabi: Ammo", "0:00")

    phone.tab("Moves")
    dice(3, 3)
    phone.tap("Roll Read a sitch")
    expect(phone.tray).to_contain_text("3 + 3 + 2 sharp")
    phone.tap("Who is in charge?")
    expect(mc.log).to_contain_text("Who is in charge?")
    phone.tab("Sheet")
    phone.tap("Choose", phone.prompt("improvement"))
    phone.tick("+1 hot (max +3)", phone.dialog)
    phone.confirm()
    expect(phone.page.get_by_role("button", name="Roll −1 Hot")).to_be_visible()

    mc.tap("End session")
    mc.tap("Confirm", mc.dialog)
    phone.tap("Rook", phone.prompt("Who knows you better"))
    mc.world("Ties")
    expect(mc.page.get_by_role("row", name="Rook").last).to_contain_text("−1")
    mc.page.get_by_role("link", name="Whole log and recaps").click()
    mc.sees("Gabi: Hot −2 → −1")


def test_help_from_another_phone_settles_the_roll_again(screens, dice, game, rook, marlow):
    roller, helper = screens.seat(rook), screens.seat(marlow)
    helper.tab("Table")
    roller.tab("Moves")
    dice(3, 3, 5, 5)
    roller.tap("Roll Do something under fire")
    helper.tap("Help Hx", helper.tray)
    expect(roller.tray).to_contain_text("3 + 3 + 0 cool + 1 Marlow")
    expect(roller.tray).to_contain_text("You falter")


def test_physical_dice_and_a_modifier_can_be_typed_for_any_roll(screens, rook):
    phone = screens.seat(rook)
    phone.tab("Moves")
    phone.tick("Ask before each roll")
    phone.tab("Sheet")
    phone.tap("Roll 0 Cool")
    phone.type("Physical dice", "4 9")
    phone.type("One-off modifier", "−1")
    phone.tap("Roll", phone.dialog)
    expect(phone.dialog).to_contain_text("Type each die from 1 to 6")
    phone.type("Physical dice", "4+5")
    phone.confirm()
    expect(phone.tray).to_contain_text("4 + 5 + 0 cool − 1 one-off")


def test_the_mc_can_do_anyway_what_a_rule_forbids(screens, game, gabi):
    mc = screens.seat(game.mc)
    mc.page.get_by_role("link", name="Gabi").click()
    mc.tab("Suit")
    mc.tap("Fire", mc.page.locator("[data-tab=suit]"))
    mc.tap("Do it anyway")
    mc.reads("Gabi: Ammo", "3:00")


def test_a_battle_runs_from_empty_to_twelve_with_all_four_moves(screens, dice, game, gabi, rook):
    mc, dolphin, gunner = screens.seat(game.mc), screens.seat(gabi), screens.seat(rook)
    mc.tap("Start a battle")
    mc.type("Name", "The bridge")
    mc.confirm()
    mc.tap("Add an enemy")
    mc.type("Name", "Snipers")
    mc.type("Harm it deals", "3")
    mc.confirm()
    for phone in (dolphin, gunner):
        phone.tab("Moves")
        phone.reads("Battle", "0:00")

    def tick(time):
        mc.tap("Next tick")
        for screen in (mc, dolphin, gunner):
            screen.reads("Battle", time)

    def move(phone, name):
        return phone.page.locator(".move", has_text=name).filter(visible=True).first

    dice(5, 5)
    dolphin.tap("Roll Stay the fuck down")
    dolphin.sees("Down · no fire")
    tick("3:00")
    mc.tap("Skip")

    dice(1, 1)
    dolphin.tap("Rook", move(dolphin, "Provide covering fire"))
    gunner.reads("Battle", "9:00")
    mc.tap("Deal harm", mc.prompt("Rook takes concentrated fire now"))
    expect(mc.dialog).to_contain_text("Rook: 3 harm")
    mc.confirm()
    mc.reads("Rook: Harm", "9:00")
    dice(1, 1)
    gunner.tap("Roll +3", gunner.prompt("Suffer harm"))
    expect(gunner.tray).to_contain_text("1 + 1 + 3 harm taken")

    dice(5, 5)
    gunner.tap("Roll Maintain an untenable position")
    gunner.sees("Holding for 3 ticks · incidental fire")
    tick("10:00")
    dice(6, 6)
    dolphin.tap("Rook", move(dolphin, "Follow through"))
    expect(dolphin.tray).to_contain_text("6 + 6 − 2 Hx")
    mc.tap("Choose", mc.prompt("gain?"))
    mc.tick("Dominates a position", mc.dialog)
    mc.confirm()
    tick("11:00")
    gunner.sees("Holding for 1 tick")
    tick("12:00")
    gunner.sees("Exposed · concentrated fire")
    mc.tap("End the battle")
    expect(gunner.meter("Battle")).to_be_hidden()
    expect(mc.log).to_contain_text("Battle ends at 12:00: The bridge")


def test_a_players_shot_leaves_the_mc_the_sum_before_it_lands(screens, game, gabi):
    gabi.set(charged=True)
    game.threat("Gun truck", "vehicle", armor=2)
    mc, phone = screens.seat(game.mc), screens.seat(gabi)
    phone.tab("Suit")
    phone.tap("Fire")
    # With no dice and no log in sight, this is all that tells the player that it was done.
    expect(phone.toasts).to_contain_text("Gabi: Ammo 0:00 → 3:00")
    phone.tap("Undo", phone.toasts)
    phone.reads("Gabi: Ammo", "0:00")
    phone.tap("Fire")
    mc.tap("Deal harm", mc.prompt("Gabi attacks"))
    mc.tick("Gun truck", mc.dialog)
    expect(mc.dialog).to_contain_text("Gun truck: 6 harm (2 armor ignored) = 6")
    mc.type("Harm", "2")
    expect(mc.dialog).to_contain_text("up to 1 may blow through")
    mc.confirm()
    mc.tab("Threats")
    mc.reads("Gun truck: Damage", "6:00")
    phone.reads("Gabi: Ammo", "3:00")


def test_revealing_a_threat_and_raising_the_x_card_reach_every_screen(screens, game, gabi):
    mc, phone, tv = screens.seat(game.mc), screens.seat(gabi), screens.seat(game.screen())
    phone.tab("Table")
    mc.tap("New countdown")
    mc.type("Name", "The flood")
    mc.confirm()
    mc.tap("Mark The flood")
    mc.tap("The flood hidden")
    assert "flood" not in phone.page.content() + tv.page.content()
    mc.tap("Shown", exact=True)
    phone.reads("The flood", "3:00")
    tv.reads("The flood", "3:00")
    phone.tap("X-card")
    for screen in (mc, tv):
        screen.sees("The X-card is up")


def test_get_involved_changes_an_allys_result_on_all_three_screens(screens, dice):
    game = Game(EPU)
    ione, vesh = (game.player(name, "transhuman") for name in ("Ione", "Vesh"))
    gm, roller, helper = screens.seat(game.mc), screens.seat(ione), screens.seat(vesh)
    roller.tab("Moves")
    dice(2, 3, 4, 4)
    roller.tap("Roll Access")
    expect(helper.tray).to_contain_text("It fails")
    helper.tap("Cognition +2", helper.tray)
    helper.tap("One tier up")
    for shown in (roller.tray, helper.tray, gm.page.locator(".roll", has_text="Ione · Access")):
        expect(shown).to_contain_text("7–9 You are in.")
    gm.sees("breach is detected")
    for screen in (gm, roller):
        text = screen.page.locator("body").text_content()
        # The code to join by is random, and may spell one of these.
        text = text.replace(game.snapshot.campaign.spoken_code, "")
        assert not [word for word in ("Hx", "ighlight", "alkingsuit", "MC") if word in text]


def test_the_go_round_works_out_both_directions_for_four_playbooks(screens, game):
    books = {"Marlow": "angel", "Rook": "gunlugger", "Dune": "battlebabe", "Gabi": ""}
    people = {
        name: game.player(name, book) if book else game.dolphin() for name, book in books.items()
    }
    people["Vox"] = game.player("Vox", "brainer")
    mc = screens.seat(game.mc)
    mc.tap("Start the Hx go-round")
    # Whom each names, by the place of the question on their form.
    named = {
        "Marlow": {0: "Rook"},
        "Rook": {1: "Dune", 3: "Vox"},
        "Dune": {0: "Marlow"},
        "Vox": {0: "Rook"},
    }
    for name, answers in named.items():
        phone = screens.seat(people[name])
        phone.tap("Choose", phone.prompt("Your history with"))
        for place, other in answers.items():
            phone.tick(other, phone.dialog.get_by_role("group").nth(place))
        phone.confirm()
    # Marlow tells Rook +2 and the rest +1, and takes 1 from all that she hears.
    # Rook tells Dune −2 and the rest 0, and adds 1 for Vox.
    # Dune tells everyone +1, and writes +3 for Marlow.
    # Vox tells everyone −1, writes +3 for Rook, and adds 1 for the rest.
    expected = {
        "Marlow": ["·", "−1", "0", "−2", "−2"],
        "Rook": ["+2", "·", "+1", "−2", "0"],
        "Dune": ["+3", "−2", "·", "−2", "−1"],
        "Gabi": ["−2", "−2", "−2", "·", "−2"],
        "Vox": ["+2", "+3", "+2", "−2", "·"],
    }
    mc.world("Ties")
    rows = mc.page.locator(".hx-grid tbody tr")
    expect(rows).to_have_count(len(expected))
    for row, values in zip(rows.all(), expected.values(), strict=True):
        expect(row.locator(".figure")).to_have_text([value for value in values if value != "·"])
    mc.tap("Cool", mc.prompt("Highlight a stat for Vox"))
    expect(phone.page.get_by_role("button", name="Cool (highlighted)")).to_be_visible()


def test_a_custom_move_written_in_a_form_rolls_like_any_other(screens, dice, game, rook):
    mc, phone = screens.seat(game.mc), screens.seat(rook)
    mc.tab("Setup")
    mc.tap("Write a move")
    mc.type("Name", "Drink the brine")
    mc.type("On 7–9", "It burns.")
    mc.unfold("Choices and effects on 7–9")
    mc.dialog.get_by_label("Effect", exact=True).filter(visible=True).first.select_option(
        label="Mark Harm"
    )
    mc.confirm()
    phone.tab("Moves")
    dice(4, 4)
    phone.tap("Roll Drink the brine")
    expect(phone.tray).to_contain_text("It burns.")
    mc.tab("Table")
    mc.reads("Rook: Harm", "3:00")


def test_an_improvement_that_needs_a_further_pick_goes_straight_on_to_it(screens, gabi):
    gabi.set(experience=5)
    phone = screens.seat(gabi)
    phone.tap("Choose", phone.prompt("improvement"))
    phone.tick("A move from another playbook", phone.dialog)
    phone.tap("Confirm", phone.dialog)
    phone.unfold("Operator")
    phone.tick("Moonlighting", phone.dialog)
    phone.tap("Confirm", phone.dialog)
    expect(phone.dialog).to_contain_text("choose its options")
    assert "moonlighting" in gabi.sheet.moves


def test_a_move_that_takes_several_picks_waits_for_its_dice_button(screens, game):
    operator = game.player("Opal", "operator")
    phone = screens.seat(operator)
    phone.tab("Moves")
    row = phone.page.locator(".move", has_text="Moonlighting")
    for n in (0, 1):
        row.get_by_role("checkbox").nth(n).check()
    assert operator.last_roll is None
    phone.tap("Roll Moonlighting")
    expect(phone.tray).to_contain_text("Moonlighting")


def test_a_pick_with_one_allowed_option_takes_no_tap(screens, game):
    phone = screens.seat(game.player("Marlow", "angel"))
    phone.tab("Moves")
    phone.tap("1", phone.page.locator(".move", has_text="Revive"), exact=True)
    expect(phone.tray).to_contain_text("+ 1 stock spent")
