"""The present scene, and the box that adds a person to it."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.figures import scenes
from rules.engine.running import people, staging

SUGGESTED = 3


@panel("scene", "world/scene.html", shared=True)
def scene(view: View) -> Context:
    table = view.table
    place = staging.place(table)
    name = table.game.scene or (place.name if place else "")
    return {
        "name": name,
        "place": place,
        "others": scenes.others(table),
        "elsewhere": [sheet for sheet in table.living() if sheet.elsewhere],
        "suggested": _suggested(view),
    }


def _suggested(view: View) -> list[str]:
    """Each campaign starts somewhere else in the list."""
    names, unused = view.rules.names, set(people.unused_names(view.table))
    start = (view.campaign.pk * 7) % max(len(names), 1)
    return [name for name in names[start:] + names[:start] if name in unused][:SUGGESTED]
