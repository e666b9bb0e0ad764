"""The tracks and lists that belong to the table."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.state.pieces import Item
from rules.engine.state.table import GAME
from sheets.panels import belongings, readings


@panel("shared-things", "parts/shared-things.html", shared=True)
def shared_things(view: View) -> Context:
    rules = view.rules
    holders = [track.holder for track in rules.tracks.values()]
    holders += [spec.holder for spec in rules.lists.values()]
    # What was in a list stays, when the pack that defined the list goes.
    if "table" not in holders and not view.table.of(Item, GAME):
        return {"meters": [], "lists": []}
    game = view.table.game
    profile = view.profile(game)
    return {
        "game": game,
        "meters": readings.meters(profile, game),
        "lists": belongings.lists(profile, set()),
        "editable": view.controls(game),
    }
