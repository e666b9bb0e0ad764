"""The values that a full sheet and a character in brief both show."""

from typing import NamedTuple

from campaign.drawing.panels import Context
from campaign.drawing.viewing import View
from campaign.panels.meters import Meter
from rules.engine.belongings import suits
from rules.engine.combat import wounds
from rules.engine.core.effects import with_numbers
from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Character, Holder
from rules.engine.state.table import Table
from rules.typed import signed


class Chip(NamedTuple):
    text: str
    tone: str = ""


def about(view: View, sheet_id: str) -> tuple[Character, Profile, Context]:
    """A character, and the context that every panel about one starts from."""
    sheet = view.table.get(Character, sheet_id)
    profile = view.profile(sheet)
    context = {
        "sheet": sheet,
        "profile": profile,
        "editable": view.controls(sheet),
        "can_act": can_act(view, sheet),
    }
    return sheet, profile, context


def can_act(view: View, sheet: Character) -> bool:
    """The sheet of someone dead or retired can still be edited, but offers no moves."""
    return view.controls(sheet) and not view.table.is_out(sheet)


def is_dead(table: Table, sheet: Character) -> bool:
    return table.is_dead(sheet) and not sheet.step


def stats(profile: Profile, sheet: Character) -> list[Context]:
    highlighted = sheet.highlights.values()
    return [
        {
            "key": key,
            "name": stat.name,
            "value": profile.number(key),
            "figure": stat.figure(profile.number(key)),
            "rolls": _rolled_with(profile, stat.rolls) if stat.rolls else None,
            "highlighted": key in highlighted,
        }
        for key, stat in profile.rules.stats.items()
    ]


def _rolled_with(profile: Profile, key: str) -> Context:
    return {"name": profile.rules.name_of(key), "figure": signed(profile.number(key))}


def derived(profile: Profile) -> list[Context]:
    """The derived numbers that the sheet shows, apart from those that stand with a stat."""
    rules = profile.rules
    with_stats = {stat.rolls for stat in rules.stats.values()}
    return [
        {
            "name": number.name,
            "figure": number.figure(profile.number(key)),
            "text": with_numbers(profile, number.text),
        }
        for key, number in rules.numbers.items()
        if key not in with_stats and profile.meets(number.shown)
    ]


def meters(profile: Profile, *holders: Holder | None) -> list[Meter]:
    """The tracks that are on the character, their suit, or both."""
    return [
        Meter(profile.table, holder, key)
        for holder in filter(None, holders)
        for key in profile.tracks
        if profile.holder_of(key) is holder
    ]


def shaped(found: list[Meter], *shapes: str) -> list[Meter]:
    return [each for each in found if each.shape in shapes]


def flag_chips(profile: Profile, holder: Holder) -> list[Chip]:
    return [
        Chip(flag.name, flag.tone)
        for key, flag in profile.rules.flags.items()
        if key in holder.flags
    ]


def suit_chips(profile: Profile) -> list[Chip]:
    """The suit's flags, apart from the one that is usually on, and its mode if that is dire."""
    rules = profile.rules
    if not (profile.suit and rules.suit):
        return []
    usual = rules.flags[rules.suit.aboard].name
    chips = [chip for chip in flag_chips(profile, profile.suit) if chip.text != usual]
    mode = suits.mode(profile)
    if mode.tone == "danger" and mode.name not in [chip.text for chip in chips]:
        chips.insert(0, Chip(f"Suit {mode.name.lower()}", mode.tone))
    return chips if profile.aboard else [*chips, Chip("Out of the suit", "warning")]


def counter_chips(profile: Profile, counters: list[Meter]) -> list[Chip]:
    """The counters that are not 0, with what moves and gear add to them."""
    chips = []
    for counter in counters:
        if total := profile.number(counter.track):
            figure = signed(total) if counter.spec.signed else total
            chips.append(Chip(f"{counter.name} {figure}"))
    return chips


def ladders(profile: Profile, sheet: Character) -> list[Context]:
    return [
        {
            "key": key,
            "name": ladder.name,
            "slots": wounds.slots(profile.table, ladder),
            "levels": [
                {"key": level, "name": name, "count": wounds.count(sheet, key, level)}
                for level, name in ladder.levels.items()
            ],
        }
        for key, ladder in profile.rules.ladders.items()
    ]
