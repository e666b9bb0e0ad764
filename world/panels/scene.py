"""The present scene, and the box that adds a person to it."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.panels.meters import Meter
from rules.engine.figures import scenes, stat_lines
from rules.engine.running import maps, people, staging
from rules.engine.state.pieces import HIT_POINTS, Threat

SUGGESTED = 3


@panel("scene", "world/scene.html", shared=True)
def scene(view: View) -> Context:
    table = view.table
    place = staging.place(table)
    name = table.game.scene or (place.name if place else "")
    return {
        "name": name,
        "place": place,
        "map": next(iter(maps.showing(table, place.id)), None) if place else None,
        "others": scenes.others(table),
        "elsewhere": [sheet for sheet in table.living() if sheet.elsewhere],
        "suggested": _suggested(view),
    }


@panel("stat-line", "world/stat-line.html")
def stat_line(view: View, threat_id: str, place: str) -> Context:
    threat = view.table.get(Threat, threat_id)
    line = stat_lines.of(view.rules, threat)
    hit_points = Meter(view.table, threat, HIT_POINTS) if line.hp else None
    return {"threat": threat, "line": line, "hit_points": hit_points, "place": place}


def _suggested(view: View) -> list[str]:
    """Each campaign starts somewhere else in the list."""
    names, unused = view.rules.names, set(people.unused_names(view.table))
    start = (view.campaign.pk * 7) % max(len(names), 1)
    return [name for name in names[start:] + names[:start] if name in unused][:SUGGESTED]
