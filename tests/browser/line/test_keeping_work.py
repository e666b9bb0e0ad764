"""No form forgets what was typed, and what destroys work can be undone on the spot."""

from playwright.sync_api import expect

from rules.engine.state.pieces import Character, CustomMove
from tests.servers import wait_until
from tests.table import EPU, Game


def field(screen, label):
    return screen.page.get_by_label(label, exact=True).filter(visible=True)


def test_a_dialog_keeps_typing_through_hidden_fields_escape_a_reload_and_its_cancel(screens, game):
    mc = screens.seat(game.mc)
    mc.tab("Setup")
    mc.tap("Write a move")
    mc.type("On 7–9", "It burns.")
    mc.type("Name", "Drink the brine")
    field(mc, "It rolls").select_option(label="No dice")
    expect(field(mc, "On 7–9")).to_be_hidden()
    mc.page.keyboard.press("Escape")
    mc.page.reload()
    mc.is_live().tap("Write a move")
    expect(field(mc, "On 7–9")).to_be_hidden()
    field(mc, "It rolls").select_option(label="Hard")
    expect(field(mc, "On 7–9")).to_have_value("It burns.")

    mc.tap("Cancel")
    mc.tap("Undo", mc.toasts)
    mc.confirm()
    (move,) = game.table.all(CustomMove)
    assert (move.name, move.form["roll"]) == ("Drink the brine", "hard")
    assert "It burns." in move.form.values()
    mc.tap("Write a move")
    expect(field(mc, "Name")).to_have_value("")


def test_a_dialog_closed_while_it_sends_does_not_take_the_next_ones_words(screens, rook):
    phone, held = screens.seat(rook), []
    phone.tab("Table")
    phone.page.route("**/do/**", lambda route: held.append(route), times=1)
    phone.tap("Message the")
    phone.type("Message", "First")
    phone.tap("Confirm", phone.dialog)
    phone.page.keyboard.press("Escape")
    phone.tap("Message the")
    expect(field(phone, "Message")).to_have_value("")
    phone.type("Message", "Second")
    held[0].continue_()
    expect(phone.log).to_contain_text("First")
    phone.is_settled().confirm()
    expect(phone.log).to_contain_text("Second")


def test_creation_keeps_typing_across_back_adds_up_looks_and_undoes_a_discard(screens, game):
    newcomer = game.join("Alex")
    phone = screens.seat(newcomer)
    phone.tap("Chopper")
    phone.type("Name", "Dune")
    phone.type("Look", "Tall")
    for look in ("Chains and old burns", "Wiry and grinning", "Sunburnt", "Wiry and grinning"):
        phone.tap(look)
    phone.tap("Back")
    expect(field(phone, "Look")).to_be_hidden()
    phone.tap("Next")
    looks = "Tall, Chains and old burns, Sunburnt under a horned helmet"
    expect(field(phone, "Look")).to_have_value(looks)
    phone.tap("Next")
    phone.sees("Choose your stats")

    with phone.page.expect_navigation():
        phone.tap("Discard")
    assert game.table.all(Character) == []
    expect(phone.toasts).to_contain_text(["Discarded"])
    phone.page.reload()
    assert phone.page.locator(".top").text_content().count("Test campaign") == 1
    phone.tap("Undo", phone.toasts)
    phone.sees("Choose your stats")
    assert (newcomer.sheet.name, newcomer.sheet.details) == ("Dune", {"look": looks})


def test_a_second_look_from_one_line_replaces_the_first_and_spares_other_words(screens, game):
    phone = screens.seat(game.join("Alex"))
    phone.tap("Space Marine Mammal")
    phone.type("Look", "Scarred")
    for look in ("Common dolphin", "River dolphin"):
        phone.tap(look)
    expect(field(phone, "Look")).to_have_value("Scarred, River dolphin")


def test_htmx_loads_on_first_use_and_catches_up_with_what_was_typed(screens, game, rook):
    game.mc.do("write-note", {"text": "The pump house floods."})
    asked = []
    phone = screens.seat(
        rook, prepare=lambda page: page.route("**/htmx-2*", lambda route: asked.append(route))
    )
    phone.world("Journal")
    assert asked == []
    phone.type("Search", "pump")
    wait_until(lambda: phone.page.title() and asked)[0].continue_()
    expect(phone.page.locator("#results")).to_contain_text("pump house")


def test_a_removed_holding_comes_back_with_one_tap(screens, game):
    holder = game.player("Barbecue", "hardholder")
    holding, phone = holder.kit("holding"), screens.seat(holder)
    phone.tap(f"Remove {holding.name}")
    expect(phone.toasts).to_contain_text([f"Barbecue loses {holding.name}"])
    phone.tap("Undo", phone.toasts)
    expect(phone.button(f"Remove {holding.name}")).to_be_visible()
    assert holder.kit("holding") == holding


def test_a_half_made_choice_follows_its_prompt_to_another_place(screens, gabi):
    gabi.roll("seize-by-force", "4 4")
    phone = screens.seat(gabi)
    phone.tick("You have it firmly")
    gabi.roll("act-under-fire", "6 6")
    expect(phone.page.get_by_label("You have it firmly")).to_have_count(0)
    gabi.undo()
    expect(phone.page.get_by_label("You have it firmly")).to_be_checked()


def test_bare_numbers_say_what_they_ask_and_wound_slots_paint_and_count_offline(screens):
    game = Game(EPU)
    game.mc.do("setting", key=game.table.rules.ladders["wounds"].two_slots_with, on=1)
    ione = game.player("Ione", "transhuman")
    ione.roll("acquisition", "6 6", wanted="A rifle", asset="none", modifier=1)
    phone = screens.seat(ione)
    expect(phone.tray.get_by_text("Its Class")).to_be_visible()

    phone.page.context.set_offline(True)
    wounds = phone.page.get_by_role("group", name="Ione: Wounds")
    for slot in wounds.get_by_role("button", name="Minor").all():
        slot.click()
    major = wounds.get_by_role("button", name="Major").first
    for pressed in ("true", "false"):
        major.click()
        expect(major).to_have_attribute("aria-pressed", pressed)
    expect(wounds.get_by_role("button", pressed=True)).to_have_text(["Minor", "Minor"])
    phone.page.context.set_offline(False)
    phone.is_settled()
    expect(wounds.get_by_role("button", pressed=True)).to_have_text(["Minor", "Minor"])
