"""The sheet that everyone shares: the table's tracks, flags, lists and moves."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.characters import table_sheet
from rules.engine.core.profile import retired_name
from rules.engine.state.pieces import Item
from rules.engine.state.table import GAME
from sheets.panels import belongings, readings
from sheets.panels.moves import paper_row


@panel("shared-things", "table/shared-things.html", shared=True)
def shared_things(view: View) -> Context:
    rules, sheet = view.rules, view.rules.table
    flags = {key: flag for key, flag in rules.flags.items() if flag.is_the_tables}
    holders = [track.holder for track in rules.tracks.values()]
    holders += [spec.holder for spec in rules.lists.values()]
    has_any = "table" in holders or flags or rules.table_moves or (sheet and sheet.details)
    # What was in a list stays, when the pack that defined the list goes.
    if not has_any and not view.table.of(Item, GAME):
        return {"has_card": False, "lists": []}
    game = view.table.game
    profile = view.profile(game)
    meters, details = readings.meters(profile, game), sheet.details if sheet else {}
    taken = [key for key in rules.table_moves if key in game.moves or rules.moves[key].common]
    replaced = rules.replaced_by(taken)
    return {
        "has_card": bool(meters or flags or details or rules.table_moves),
        "game": game,
        "sheet": sheet,
        "meters": meters,
        "flags": flags,
        "details": [(each.name, game.details.get(key, "")) for key, each in details.items()],
        "moves": [paper_row(profile, key) for key in taken if key not in replaced],
        "retired": [retired_name(key) for key in game.moves if key not in rules.table_moves],
        "lists": belongings.lists(profile, set()),
        "editable": view.controls(game),
        "has_dialog": table_sheet.can_be_edited(view.table),
    }
