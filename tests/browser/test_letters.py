"""A love letter, a private roll, a veil and the worksheet, as people meet them."""

from playwright.sync_api import expect

from play.demo import campaigns
from tests.browser.screens import LAPTOP, PHONE
from tests.table import AW


def sit(screens, campaign, name, size):
    return screens.by_link(
        f"/seat/{campaign.seats.get(name__startswith=name).token}/", size
    ).is_live()


def test_a_letter_is_opened_a_veil_is_added_offline_and_an_entry_becomes_a_front(screens):
    campaign = campaigns.build(AW)
    gabi, mc = sit(screens, campaign, "Gabi", PHONE), sit(screens, campaign, "MC", LAPTOP)

    gabi.tap("Open the letter")
    gabi.type("Physical dice", "5 5")
    gabi.confirm()
    expect(gabi.tray).to_contain_text("Private")
    gabi.tap("Something followed you home", gabi.tray)
    expect(gabi.button("Open the letter")).to_be_hidden()

    gabi.tab("Table")
    gabi.tap("Lines and veils")
    gabi.page.context.set_offline(True)
    for veil in ("Eyes", "Drowning"):
        gabi.type("A line or veil", veil)
        gabi.tap("Add as a veil")
        # Long enough that the next is no double tap.
        gabi.page.wait_for_timeout(700)
    gabi.page.context.set_offline(False)
    expect(gabi.page.get_by_role("region", name="Veils")).to_contain_text("Drowning Eyes")
    mc.sees("There is something new under Lines and veils")

    mc.tab("Threats")
    mc.unfold("First-session worksheet")
    mc.type("Add to the worksheet", "Envy: The ferryman, has the last outboard")
    mc.page.keyboard.press("Enter")
    mc.tap("Make a front of Envy")
    mc.confirm()
    expect(mc.page.locator(".front", has_text="Envy")).to_contain_text("The ferryman")
