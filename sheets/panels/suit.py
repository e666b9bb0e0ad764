"""The Suit tab."""

from campaign.panels import Context, panel
from campaign.viewing import View
from rules.engine import derived, suits, weapons
from rules.engine.profile import Profile, retired_name
from rules.engine.weapons import Source
from rules.typed import signed
from sheets.panels import readings
from sheets.panels.moves import move_row, suit_moves


def suit_weapons(profile: Profile) -> list[Source]:
    systems = derived.fitted_systems(profile.rules, profile.suit) if profile.suit else []
    fitted = {f"{profile.holder.id}/{key}" for system in systems for key in system.weapons}
    return [source for source in weapons.carried(profile) if source.key in fitted]


def suit_figures(profile: Profile) -> list[str]:
    numbers = derived.suit_numbers(profile.rules, profile.suit) if profile.suit else {}
    named = suits.rules_of(profile.table).numbers
    return [f"{key} {numbers[key] if key == 'armor' else signed(numbers[key])}" for key in named]


@panel("suit", "sheet/suit.html")
def suit_tab(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    suit, rules, mode = profile.suit, suits.rules_of(view.table), suits.mode(profile)
    assert suit
    meters = readings.meters(profile, suit)
    return context | {
        "suit": suit,
        "mode": mode,
        "numbers": suit_figures(profile),
        "chips": [chip for chip in readings.suit_chips(profile) if chip.text != mode.name],
        "controls": [move_row(view, sheet, key) for key in rules.controls if key in profile.moves],
        "clocks": readings.shaped(meters, "countdown"),
        "counters": readings.shaped(meters, "boxes", "counter"),
        "weapons": suit_weapons(profile),
        "rows": [move_row(view, sheet, key) for key in suit_moves(profile)],
        "configuration": rules.configurations.get(suit.configuration),
        "systems": derived.fitted_systems(view.rules, suit),
        "retired": [retired_name(key) for key in suit.systems if key not in rules.systems],
        "rolled": [(key, view.rules.name_of(key)) for key in rules.numbers if key != "armor"],
        "switches": [
            (key, flag) for key, flag in view.rules.flags.items() if flag.holder == "suit"
        ],
    }
