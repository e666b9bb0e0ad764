"""Two game sessions three weeks apart, with a private thread and a love letter between them."""

import io
import zipfile

from playwright.sync_api import expect

from rules.engine.state.pieces import Letter, Note
from tests.browser.test_talking import entry, say
from tests.browser.test_world import add
from tests.discord import ADDRESS, catch_up
from tests.recaps.helpers import wait
from tests.visitors import Visitor
from tests.worlds import exported, markers, restored


def test_a_returning_player_is_told_how_things_stood_and_no_secret_gets_out(
    discord, screens, dice, game, rook, marlow
):
    game.mc.do("connect-discord", {"address": ADDRESS})
    mc, phone = screens.seat(game.mc), screens.seat(rook)
    mc.tap("Start session")
    mc.confirm()
    for line in ("Foster, the envoy // Zqstalling", "Keeler", "//Zqmice"):
        add(mc, line)
    say(mc, "The tanks ran dry before dawn.")
    expect(entry(mc, "tanks")).to_be_visible()
    foster, keeler = (each for each in game.table.pieces()["threat"].values() if each.is_known)
    game.mc.do("set-dead", threat=keeler.id, dead=1)
    marlow.do("add-tie", {"owner": marlow.id, "other": foster.id, "text": "owes 3 barter"})
    game.mc.do("add-page", {"name": "Zqplans", "readers": "mc"})
    mc.tap("End session")
    mc.dialog.get_by_label("Title").fill("Dry tanks")
    mc.dialog.get_by_label("Cliffhanger").fill("Engines on the causeway.")
    mc.confirm()

    phone.tab("Table")
    phone.tap("Message the MC")
    phone.type("Message", "Zqrook follows Foster.")
    phone.confirm()
    mc.tap("Reply", mc.prompt("Zqrook"))
    expect(mc.prompt("Zqrook")).to_be_hidden()
    say(mc, "Zqreply: he goes to the gate.")
    expect(entry(phone, "Zqreply")).to_be_visible()
    expect(phone.log).to_contain_text("Between sessions")
    letter = {"name": "Zqletter", "text": "Zqdear Rook", "roll": "cool", "owner": rook.id}
    game.mc.do("write-letter", letter)

    wait(game, weeks=3)
    returning = screens.seat(marlow)
    greeting = returning.page.get_by_role("region", name="Last time")
    expect(greeting).to_be_in_viewport()
    for words in ("3 weeks ago", "Dry tanks", "Engines on", "Foster", "Keeler", "3 barter"):
        expect(greeting).to_contain_text(words)
    mc.tap("Start session")
    mc.confirm()
    phone.tab("Sheet")
    dice(5, 5)
    phone.tap("Open the letter")
    phone.confirm()
    expect(phone.tray).to_contain_text("Zqletter")
    game.end_session()

    catch_up()
    sent, visitor = "\n".join(discord.texts), Visitor(game.mc.seat)
    assert "The tanks ran dry" in sent
    vault = zipfile.ZipFile(io.BytesIO(visitor.open("journal.zip", **{"for": "group"}).getvalue()))
    public = [sent, returning.page.content(), visitor.open("log.md", **{"for": "group"}).text]
    public += [name + vault.read(name).decode() for name in vault.namelist()]
    assert markers("\n".join(public)) == set()

    copy = restored(exported(game))
    for kind in (Letter, Note):
        assert copy.table.all(kind) == game.table.all(kind) != []
    said = [
        [(e.title, e.voice, e.audience) for e in each.entries if e.is_talk] for each in (game, copy)
    ]
    assert said[0] == said[1] != []
