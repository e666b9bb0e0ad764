"""The Suit tab."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.belongings import suits
from rules.engine.combat import casualties
from rules.engine.core import derived
from rules.engine.core.profile import Profile, retired_name
from rules.typed import signed
from sheets.panels import readings
from sheets.panels.moves import MoveRow, bare_roll, move_row, paper_row, suit_moves


def suit_figures(profile: Profile) -> list[str]:
    numbers = derived.suit_numbers(profile.rules, profile.suit) if profile.suit else {}
    named = suits.rules_of(profile.table).numbers
    return [f"{key} {numbers[key] if key == 'armor' else signed(numbers[key])}" for key in named]


def _beyond_remedy(profile: Profile, row: MoveRow) -> bool:
    needs = [key for key in row.move.needs if not profile.rules.requirements[key].remedy]
    return bool(row.target and profile.unmet(needs))


@panel("suit", "sheet/suit.html")
def suit_tab(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    suit, rules, mode = profile.suit, suits.rules_of(view.table), suits.mode(profile)
    assert suit
    meters, chips = readings.meters(profile, suit), readings.suit_chips(profile)
    controls = [move_row(view, sheet, key) for key in rules.controls if key in profile.moves]
    rows = [move_row(view, sheet, key) for key in suit_moves(profile)]
    wrecked = casualties.is_out(view.table, suit)
    for row in [*controls, *rows] if wrecked else []:
        if _beyond_remedy(profile, row):
            row.barred = "Needs repair"
    return context | {
        "suit": suit,
        "mode": mode,
        "numbers": suit_figures(profile),
        "chips": [chip for chip in chips if mode.name.lower() not in chip.text.lower()],
        "controls": controls,
        "on_paper": [paper_row(profile, key) for key in rules.controls],
        "clocks": readings.shaped(meters, "countdown"),
        "counters": readings.shaped(meters, "boxes", "counter"),
        "rows": rows,
        "configuration": rules.configurations.get(suit.configuration),
        "systems": derived.fitted_systems(view.rules, suit),
        "retired": [retired_name(key) for key in suit.systems if key not in rules.systems],
        "rolled": [bare_roll(view, sheet, key) for key in rules.numbers if key != "armor"],
        "wrecked": wrecked,
        "switches": [
            (key, flag) for key, flag in view.rules.flags.items() if flag.holder == "suit"
        ],
    }
