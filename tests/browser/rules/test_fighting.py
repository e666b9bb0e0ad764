from playwright.sync_api import expect

from tests.rules.helpers import deal, wounds


def test_the_harm_form_asks_about_each_layer_and_does_what_it_showed(screens, game, gabi):
    game.threat("Shed", "building")
    mc = screens.seat(game.mc)
    mc.tap("Deal harm")
    mc.type("Harm", "10")
    mc.dialog.get_by_label("Targets: more to choose from").select_option(label="Shed")
    mc.tick("Gabi", mc.dialog.get_by_role("group", name="Who is inside Shed?"))
    mc.type("Harm through Gabi's suit", "2")
    expect(mc.page.locator("#dialog-preview")).to_contain_text("Inside, Gabi: 2 harm; 6:00")
    mc.confirm()
    mc.reads("Gabi: Damage", "12:00")
    mc.reads("Gabi: Harm", "6:00")


def test_a_threats_card_follows_an_undone_hit_an_unticked_countdown_and_a_slip(screens, game, rook):
    shed = game.threat("Shed", "building", visibility="shown", segment0="The roof sags")
    mc, phone = screens.seat(game.mc), screens.seat(rook)
    phone.tab("Table")
    game.mc.do("mark", holder=shed.id, track="countdown", to=1)
    expect(phone.log).to_contain_text("The roof sags")
    game.mc.do("mark", holder=shed.id, track="countdown", to=0)
    expect(phone.page.get_by_text("The roof sags")).to_have_count(0)

    deal(game, shed, harm=8)
    worst = game.last_live_entry
    deal(game, shed, harm=5)
    mc.tab("Threats")
    card = mc.page.get_by_role("article").filter(has_text="Shed")
    expect(card).to_contain_text("structural")
    game.mc.undo(worst)
    expect(card).to_contain_text("severe cosmetic")

    mc.unfold("Shed")
    mc.tap("Edit", card, exact=True)
    mc.unfold("Countdown")
    mc.tick("It has a countdown", mc.dialog)
    mc.confirm()
    expect(card.get_by_role("meter", name="Shed", exact=True)).to_have_count(0)


def test_with_two_slots_a_tap_clears_one_wound(screens, epu):
    vesh = epu.player("Vesh", "transhuman")
    epu.mc.do("setting", key="two-slots", on=True)
    vesh.do("wound", character=vesh.id, ladder="wounds", level="minor", to=2)
    phone = screens.seat(vesh)
    ladder = phone.page.get_by_role("group", name="Vesh: Wounds").filter(visible=True).first
    phone.tap("Minor", ladder)
    expect(ladder.get_by_role("button", pressed=True)).to_have_count(1)
    phone.is_settled()
    assert wounds(vesh) == ["minor"]


def test_one_more_system_lists_none_that_is_picked_above(screens, game, rook):
    game.mc.do("give-suit", holder=rook.id)
    phone = screens.seat(rook)
    phone.tab("Suit")
    phone.tap("Build it")
    phone.tick("Incursion", phone.dialog)
    more = phone.dialog.get_by_role("group", name="One more system")
    expect(more.get_by_label("Jumpjets")).to_be_visible()
    phone.tick("Jumpjets", phone.dialog)
    expect(more.get_by_label("Jumpjets")).to_be_hidden()
    expect(more.get_by_label("parawings")).to_be_visible()
