"""Lines and veils, beside the X-card, and the first session's worksheet."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.writes.registry import MC_ONLY
from rules.engine.running import boundaries, worksheet

# This many places fit around the characters, in three rows of three.
_AROUND = 8


@panel("boundaries", "table/boundaries.html", shared=True)
def lines_and_veils(view: View) -> Context:
    return {
        "lines": boundaries.listed(view.table, veils=False),
        "veils": boundaries.listed(view.table, veils=True),
        "longest": boundaries.LONGEST,
    }


@panel("worksheet", "threats/worksheet.html", later_for=MC_ONLY)
def first_session(view: View) -> Context:
    table, sheet = view.table, view.rules.running.worksheet
    if sheet is None:
        return {"sheet": None}
    entries = [(each, worksheet.outcome(table, each)) for each in worksheet.jotted(table, "entry")]
    return {
        "sheet": sheet,
        "is_ring": len(sheet.ring) == _AROUND,
        "places": {at: [row for row in entries if at in row[0].places] for at in sheet.ring},
        "unplaced": [row for row in entries if not set(row[0].places) & set(sheet.ring)],
        "unclaimed": {at for each in worksheet.unclaimed(table) for at in each.places},
        "questions": [
            (q, worksheet.outcome(table, q)) for q in worksheet.jotted(table, "question")
        ],
        "ticked": {each.name for each in worksheet.jotted(table, "tick")},
        "party": table.party(),
    }
