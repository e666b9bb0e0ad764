"""Love letters: on their reader's sheet, and all of them under Setup."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.state.pieces import Character, Letter
from sheets.panels.tray import unopened_letters

_STAGES = {
    "draft": "a draft",
    "posted": "goes out as the next game session starts",
    "delivered": "delivered, not yet used",
    "used": "used",
}


@panel("new-letters", "letters/new.html")
def new_letters(view: View, sheet_id: str) -> Context:
    sheet = view.table.get(Character, sheet_id)
    return {"letters": unopened_letters(view, sheet), "sheet": sheet}


@panel("kept-letters", "letters/kept.html")
def kept_letters(view: View, sheet_id: str) -> Context:
    return {"letters": [each for each in view.table.of(Letter, sheet_id) if each.has_arrived]}


@panel("letters", "letters/every.html")
def every_letter(view: View) -> Context:
    rows = [(letter, _standing(view, letter)) for letter in reversed(view.table.all(Letter))]
    return {
        "unused": [row for row in rows if row[0].stage != "used"],
        "used": [row for row in rows if row[0].stage == "used"],
    }


def _standing(view: View, letter: Letter) -> str:
    reader = view.table.get(Character, letter.owner)
    is_stuck = view.table.is_out(reader) and letter.stage != "used"
    stage = "out of play" if is_stuck else _STAGES[letter.stage]
    return f"For {reader.name} · {stage}" + (", revealed" if letter.revealed else "")
