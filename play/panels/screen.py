"""The table screen: read-only, for a TV or a screen share."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.models import Role
from play.panels.battle import standing
from play.panels.dashboard import session_label
from play.panels.threats import known_threats
from rules.engine.running import maps
from rules.engine.state.pieces import Character
from sheets.panels.tray import roll_card

LATEST_ROLLS = 2


@panel("screen", "screen/page.html", page_for=[Role.SCREEN])
def screen(view: View) -> Context:
    return {"session": session_label(view), "map": maps.on_screen(view.table)}


@panel("screen-clocks", "screen/clocks.html")
def screen_clocks(view: View) -> Context:
    return known_threats(view)


@panel("screen-battle", "screen/battle.html")
def screen_battle(view: View) -> Context:
    return {"battle": standing(view), **known_threats(view)}


@panel("latest-rolls", "table/latest-rolls.html")
def latest_rolls(view: View) -> Context:
    latest = view.fresh_rolls()[: -LATEST_ROLLS - 1 : -1]
    return {
        "cards": [roll_card(view, roll, view.table.get(Character, roll.owner)) for roll in latest]
    }
