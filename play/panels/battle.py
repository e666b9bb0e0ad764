"""The battle: on the dashboard, and in a strip across each sheet."""

from campaign.meters import Meter
from campaign.panels import Context, panel
from campaign.viewing import View
from play.panels.threats import ThreatCard
from rules.engine import battles, tracks
from rules.engine.pieces import Sheet

_FIRE = {"none": "no fire", "incidental": "incidental fire", "concentrated": "concentrated fire"}


def standing(view: View) -> Context | None:
    table = view.table
    if not (table.battle and view.rules.battle):
        return None
    fire = battles.open_fire(table)
    clock = Meter(table, table.battle, tracks.COUNTDOWN)
    turn = tracks.TIMES[min(view.rules.battle.concentrated_from, clock.most)]
    return {
        "name": table.battle.name,
        "clock": clock,
        "span": f"from {turn}" if fire == "concentrated" else f"until {turn}",
        "fire": _FIRE[fire],
        "tone": "danger" if fire == "concentrated" else "warning",
        "fighters": [
            {
                "sheet": sheet,
                "position": battles.position(table, fighter),
                "fire": _FIRE[battles.fire_on(table, fighter)],
                "acted": fighter.acted,
                "protected": bool(fighter.stances),
            }
            for sheet, fighter in battles.fighters(table)
        ],
        "enemies": [ThreatCard(view, enemy) for enemy in battles.enemies(table)],
    }


@panel("battle", "dashboard/battle.html")
def battle(view: View) -> Context:
    return {"battle": standing(view)}


@panel("battle-strip", "sheet/battle-strip.html")
def battle_strip(view: View, sheet_id: str) -> Context:
    now = standing(view)
    own = [f for f in now["fighters"] if f["sheet"].id == sheet_id] if now else []
    return {
        "battle": now,
        "sheet": view.table.get(Sheet, sheet_id),
        "fighter": own[0] if own else None,
    }
