"""Most of an evening is not a battle."""

import re

from playwright.sync_api import expect

from rules.engine.state.pieces import Tie
from tests.browser.test_world import add, card, scene

SIX = [
    "Dremmer, holds the causeway // Zqbroke",
    "Foster (he/him), Dremmer's envoy // Zqstalling while the riders circle",
    "Tum Tum, keeps the bar // Zqsold the gate key",
    "Keeler, runs the pumps",
    "Ox",
    "//Zqmice, thief // Zqhidden in the pipes",
]


def test_six_people_are_improvised_a_debt_is_made_and_paid_and_a_miss_gives_a_move(
    screens, dice, game, rook, marlow
):
    game.start_session()
    rook.set(barter=3)
    mc, phone, other = (screens.seat(person) for person in (game.mc, rook, marlow))
    mc.tap("New scene")
    mc.type("Name", "At dusk")
    mc.type("Where", "Pump house")
    mc.confirm()
    for line in SIX:
        add(mc, line)
    expect(scene(mc).get_by_role("link")).to_have_count(6)
    other.tab("Table")
    known = ["Dremmer", "Foster", "Tum Tum", "Keeler", "Ox"]
    expect(scene(other).locator("strong")).to_have_text(known)
    expect(scene(other).get_by_role("heading")).to_have_text("At dusk")

    mc.click(scene(mc).get_by_role("link", name="Dremmer Holds"))
    mc.tap("More about Dremmer")
    mc.tap("Make a threat")
    mc.dialog.get_by_label("Kind and impulse").select_option("dictator")
    mc.confirm()
    mc.click(card(mc).get_by_role("link", name="Close"))

    phone.tap("Add a tie")
    phone.dialog.get_by_label("To", exact=True).select_option(label="Tum Tum")
    phone.type("In words", "owes 2 barter")
    phone.confirm()
    mc.sees("Owes Tum Tum 2 barter")
    phone.tap("Pay Tum Tum")
    phone.confirm()
    expect(other.log).to_contain_text("Rook gives Tum Tum 2 barter. The debt is paid.")
    assert (rook["barter"], game.table.all(Tie)) == (1, [])

    dice(1, 2)
    phone.tab("Moves")
    phone.tap("Roll Go aggro")
    phone.tap("Foster")
    expect(other.log).to_contain_text("Rook · Go aggro: Foster")
    offer = mc.page.get_by_role("region", name="Your move")
    expect(offer).to_contain_text("Dremmer, a warlord")
    mc.tap("Surround them", offer)
    expect(offer).to_be_hidden()
    expect(mc.log).to_contain_text("Surround them")
    for screen in (phone, other):
        # By whole words: the page has a random token, in which any two letters turn up.
        assert not re.findall(r"\b(?:Zq[a-z]+|Surround|warlord)\b", screen.page.content())
