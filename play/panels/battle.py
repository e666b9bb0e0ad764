"""The battle: on the dashboard, and in a strip across each sheet."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.panels.meters import Meter
from play.panels.threats import ThreatCard
from rules.engine.combat import battles
from rules.engine.core import clocks, tracks
from rules.engine.state.pieces import Character
from rules.typed import capital

_FIRE = {"none": "no fire", "incidental": "incidental fire", "concentrated": "concentrated fire"}


def standing(view: View) -> Context | None:
    table = view.table
    if not (table.battle and view.rules.battle):
        return None
    fire = battles.open_fire(table)
    clock = Meter(table, table.battle, tracks.COUNTDOWN)
    worse_from = view.rules.battle.worse_from
    turn = clocks.reading(clock.spec, worse_from)
    # For each value of the clock, so that the words can follow a mark made offline.
    worse = [value >= worse_from for value in range(clock.most + 1)]
    spans = [f"from {turn}" if each else f"until {turn}" for each in worse]
    return {
        "name": table.battle.name,
        "clock": clock,
        "span": spans[clock.value],
        "spans": spans,
        "fires": [capital(_FIRE["concentrated" if each else "incidental"]) for each in worse],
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
        "sheet": view.table.get(Character, sheet_id),
        "fighter": own[0] if own else None,
    }
