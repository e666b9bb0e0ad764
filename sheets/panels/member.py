"""A character in brief: on the dashboard, the table screen and the Table tab."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.combat import harm
from rules.engine.core.profile import Profile
from sheets.panels import belongings, readings
from sheets.panels.readings import Chip


@panel("member", "parts/member.html", shared=True)
def member(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    seat, meters = (
        view.snapshot.seats.get(sheet.seat),
        readings.meters(profile, sheet, profile.suit),
    )
    boxes = readings.shaped(meters, "boxes")
    counted = [*boxes[1:], *readings.shaped(meters, "counter")]
    holds = readings.holds(view.table, sheet)
    return context | {
        "dead": readings.is_dead(view.table, sheet),
        "player": seat.name if seat else "",
        "here": seat.key in view.present if seat else None,
        "stats": readings.stats(profile, sheet),
        "boxes": [each for each in boxes[:1] if each.most <= 12],
        "chips": [
            *readings.suit_chips(profile),
            *readings.flag_chips(profile, sheet),
            *readings.counter_chips(profile, counted),
            *_spendable(profile),
        ],
        "assets": [
            *(Chip(f"Hold {count}: {name}", "accent") for _, name, count in holds),
            *belongings.kit_chips(profile),
        ],
        "locks": profile.acting_as("lock") if view.is_mc else [],
        "clocks": readings.shaped(meters, "countdown"),
        "ladders": readings.ladders(profile, sheet),
        "aim": harm.aimed_at(view.table, sheet).id if view.is_mc else "",
        "calls": [(key, move) for key, move in profile.moves.items() if move.by == "mc"],
    }


def _spendable(profile: Profile) -> list[Chip]:
    lists = profile.lists
    return [
        Chip(f"{lists[item.group].item}: {item.name}", "accent")
        for item in profile.items
        if item.group in lists and lists[item.group].boost
    ]
