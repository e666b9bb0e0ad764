from playwright.sync_api import expect

from tests.discord import ADDRESS, TOKEN
from tests.table import Game

STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }])"


def test_the_mc_connects_discord_and_hears_when_the_webhook_is_deleted(discord, screens):
    game = Game()
    mc = screens.seat(game.mc)
    mc.tab("Setup")
    box = mc.page.get_by_role("textbox", name="Discord webhook")
    box.fill(ADDRESS.replace("discord.com", "other.example"))
    box.press("Enter")
    mc.sees("That address is not at discord.com.")

    mc.page.context.set_offline(True)
    box.fill(ADDRESS)
    box.press("Enter")
    assert TOKEN not in mc.page.evaluate(STORED)
    mc.page.context.set_offline(False)
    mc.sees("It works")
    expect(box).to_have_value("")
    assert TOKEN not in mc.page.content() + mc.page.evaluate(STORED)

    mc.tab("Table")
    discord.next(404, {"message": "Unknown Webhook", "code": 10015})
    game.mc.do("dice", {"formula": "2d6"})
    expect(mc.page.locator("#discord-stopped")).to_contain_text("webhook has been deleted")
    assert len(discord.heard) == 2
