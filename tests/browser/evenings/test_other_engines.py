"""A short evening in Firefox and in WebKit: one browser, as the MC and then as a player."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from campaign.models import Seat
from rules.engine.state.pieces import Note
from tests.browser import engines
from tests.visitors import game_of
from world.models import Stroke

# Selenium's own WebKitGTK class causes this.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

LIGHT = ["rgb(238, 234, 225)", "rgb(27, 31, 33)"]
DARK = ["rgb(18, 21, 23)", "rgb(241, 237, 228)"]
MENU = '//*[@popover][h2="Rook"]'


@pytest.fixture(params=[engines.firefox, engines.webkit], ids=["Firefox", "WebKit"])
def window(request, site):
    with request.param() as driver:
        yield engines.Window(driver, site)


def test_a_short_evening(window, dice):
    game = start_a_campaign(window)
    dashboard = window.driver.current_url
    rook = join_and_create(window, game)
    mark_and_roll(window, game, rook, dice)
    write_together(window, game)
    draw_a_map(window)
    run_the_table(window, dashboard, rook)
    read_the_rules(window)
    assert window.errors is None


def start_a_campaign(window):
    window.driver.set_window_size(1366, 900)
    window.open("/")
    assert not window.shown('//*[@id="too-old"]')
    colours = "const s = getComputedStyle(document.body); return [s.backgroundColor, s.color]"
    at_first = window.run(colours)
    window.tap("Dark or light")
    assert sorted([at_first, window.run(colours)]) == sorted([LIGHT, DARK])
    window.tap("Start a campaign")
    window.type("Campaign name", "Ash Harbor" + Keys.ENTER)
    window.is_live()
    return game_of(Seat.objects.get())


def join_and_create(window, game):
    invitation = window.field("Invitation link").get_attribute("value")
    window.driver.set_window_size(450, 900)
    window.open(invitation)
    window.type("Your name", "Alex")
    window.tap("Join the table")
    window.is_live()
    window.tap("Blank playbook")
    window.type("Name", "Rook")
    window.tap("Next")
    window.type("Hard", "+2")
    window.tap("Next")
    window.tap("Finish")
    window.reads("Rook: Harm", "0:00")
    return game_of(game.mc.seat).people["Alex"]


def mark_and_roll(window, game, rook, dice):
    window.tap("Mark Rook: Harm")
    window.until(lambda: rook["harm"] == 1, "the mark to be saved")
    game.mc.do("mark", holder=rook.id, track="harm", step=1)
    window.reads("Rook: Harm", "6:00")
    dice(4, 3)
    window.tap("Roll +2 Hard")
    window.sees("4 + 3 + 2 hard")
    window.tap("Table")
    window.tap("Dice")
    dice(2, 6, 5)
    window.type("Dice", "3d6kh2+hard" + Keys.ENTER)
    window.sees("6 + 5 (2 dropped) + 2 hard = 13")


def write_together(window, game):
    def saved():
        return "".join(note.text for note in game.table.all(Note))

    window.tap("World")
    window.tap("Journal")
    window.tap("Edit Shared notes")
    field = window.field("Shared notes")
    window.press("We owe Dremmer")
    window.until(lambda: saved() == "We owe Dremmer", "the note to be saved")
    game.mc.do("write-note", {"base": saved(), "text": f"Débts\n{saved()}"}, book="shared")
    window.until(lambda: field.get_attribute("value") == saved(), "the MC's line")
    window.press(" a truckk", Keys.BACKSPACE)
    window.tap("Done")
    window.until(lambda: saved() == "Débts\nWe owe Dremmer a truck", "both writers' words")
    window.type("Search", "truck debts")
    window.find('//*[@class="result"][contains(., "Shared notes")]')


def draw_a_map(window):
    window.tap("Map")
    window.tap("Start a blank map")
    window.tap("Draw")
    hand = ActionChains(window.driver, duration=0)
    hand.click_and_hold(window.find('//*[@data-placed][@data-tool="draw"]'))
    hand.move_by_offset(40, 10).move_by_offset(30, -30).release().perform()
    window.find('//*[@aria-label="Drawing of 1 stroke"]')
    window.until(Stroke.objects.exists, "the stroke to be saved")
    assert len(Stroke.objects.get().points.split()) >= 4
    window.tap("Pins")
    window.sees("Nobody is on this map yet")


def run_the_table(window, dashboard, rook):
    window.driver.set_window_size(1366, 900)
    window.open(dashboard)
    window.is_live()
    window.reads("Rook: Harm", "6:00")
    assert not window.shown(MENU)
    window.tap("More for Rook")
    rook.set(harm=3)
    window.reads("Rook: Harm", "9:00")
    assert window.find(f"{MENU}/button").size["height"] == 44
    window.press(Keys.ESCAPE)
    window.until(lambda: not window.shown(MENU), "the menu to close")
    window.tap("More for Rook")
    window.tap("Message Alex")
    window.type("Message", "Look behind you")
    assert not window.shown(MENU)
    window.tap("Confirm")
    window.until(lambda: "Private message from MC" in rook.waiting, "the message")


def read_the_rules(window):
    window.open("/rules/apocalypse-world/")
    window.type("Filter this page", "tables, HARM building")
    window.until(lambda: not window.shown('//h3[.="Go aggro"]'), "the page to be filtered")
    window.find('//h3[.="Harm to a building"]')
