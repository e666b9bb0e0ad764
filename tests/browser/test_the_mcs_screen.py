"""A crowded evening, on the table screen and the dashboard."""

from playwright.sync_api import expect

from rules.engine.state.pieces import Threat
from tests.rules.helpers import start_battle
from tests.table import Game

STEP = "They sing the guards off the wall"
# How far each reaches past the bottom of the window, and how much it was shrunk.
MEASURE = """(parts) => parts.map((part) => [
    part.getBoundingClientRect().bottom - innerHeight, part.currentCSSZoom])"""


def crowded():
    game = Game()
    party = [game.dolphin()]
    party += [game.player(key.title(), key) for key in ("gunlugger", "angel", "chopper", "hocus")]
    game.mc.do("set-scene", {"name": "The pump house, at dusk", "present": [p.id for p in party]})
    for name in ("Foster", "Tum Tum", "Mice", "Mother Lye", "Gasket", "Little Anne"):
        game.mc.do("add-person", {"line": f"{name}, keeps the east gate"})
    front = game.threat("The Rising Water", "front")
    texts = {f"segment{n}": STEP for n in range(6)}
    for n in range(8):
        more = {"front": front.id, "impulse": "dictator"} if n < 4 else {}
        form = "threat" if more else "countdown"
        threat = game.threat(f"Trouble {n}", form, visibility="shown", **texts, **more)
        game.mc.do("mark", holder=threat.id, track="countdown", to=n % 5 + 1)
    game.mc.do("add-to-cast", {"line": "Foster"}, threat=game.table.all(Threat)[-5].id)
    enemies = [
        game.threat(f"Toll {form}", form, visibility="shown") for form in ("gang", "vehicle", "npc")
    ]
    start_battle(game, 2, enemies)
    party[1].roll("act-under-fire", "1 1")
    return game


def test_a_crowded_battle_fits_the_table_screen_and_a_front_a_third_of_the_dashboard(screens):
    game = crowded()
    tv = screens.seat(game.screen(), (1280, 720))
    for parts, count in {
        ".member": 5,
        ".present li": 6,
        ".known .brief": 8,
        ".fray .brief": 3,
    }.items():
        measured = tv.page.locator(parts).evaluate_all(MEASURE)
        assert len(measured) == count
        assert all(past <= 0 and zoom >= 0.8 for past, zoom in measured), (parts, measured)
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert tv.page.evaluate(size) == [1280, 720]

    mc = screens.seat(game.mc)
    mc.sees("Trouble 3, a warlord, through Foster")
    mc.tap("Cost them gear")
    mc.click(mc.dialog.get_by_role("checkbox").first)
    mc.confirm()
    expect(mc.page.get_by_role("region", name="Your move")).to_be_hidden()
    expect(tv.log).to_contain_text("Gunlugger loses")

    for n in range(8, 16):
        game.threat(f"Trouble {n}", "countdown", visibility="shown")
    expect(tv.page.locator(".known .brief")).to_have_count(16)
    expect(tv.log.get_by_text("Trouble 15")).to_be_in_viewport()

    mc.tab("Threats")
    front = mc.page.get_by_role("region", name="The Rising Water")
    expect(front.get_by_role("article")).to_have_count(5)
    assert front.bounding_box()["height"] <= 768 / 3
    mc.unfold("Trouble 0")
    mc.type("Add to the cast of Trouble 0", "Wick, a lookout")
    mc.page.keyboard.press("Enter")
    expect(front.get_by_role("link", name="Wick", exact=True)).to_be_visible()
