"""The Sheet tab."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.belongings import goods
from rules.engine.characters import advancement, blanks, improvements
from rules.engine.combat import arsenal
from rules.engine.core import clocks
from rules.engine.core.effects import Situation, with_numbers
from rules.engine.core.profile import Profile, retired_name
from rules.engine.moves import holds, modifiers, totals
from rules.engine.state.pieces import Character
from rules.packs import retired
from rules.schema.parts import Flag
from rules.typed import signed, with_article
from sheets.panels import arms, belongings, readings
from sheets.panels.moves import bare_roll
from sheets.panels.readings import Chip


@panel("sheet", "sheet/sheet.html")
def sheet_tab(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    table, rules, playbook = view.table, view.rules, profile.playbook
    meters = readings.meters(profile, sheet)
    listed = arms.origins(arsenal.of(profile))
    # Where armor stops harm, it stands with the weapons.
    counters = [
        meter
        for meter in readings.shaped(meters, "counter")
        if not (rules.harm and meter.track == arsenal.ARMOR)
        if not (rules.damage and meter.track == rules.damage.track)
    ]
    aim = rules.stats.get(sheet.trigger_aim)
    special = rules.moves.get(playbook.special or "")
    return context | {
        "stat_groups": _stat_groups(profile, sheet),
        "stat_rolls": {key: bare_roll(view, sheet, key) for key in rules.stats},
        "derived": readings.derived(profile),
        "chips": _chips(profile, sheet),
        "reminders": _reminders(profile, sheet),
        "clocks": readings.shaped(meters, "countdown"),
        "boxes": readings.shaped(meters, "boxes"),
        "counters": [(m, profile.number(m.track)) for m in counters],
        "givable": goods.counters(rules),
        "ladders": readings.ladders(profile, sheet),
        "holds": holds.of(table, sheet),
        "switches": _switches(profile),
        "kits": belongings.kit_cards(profile, listed),
        "lists": belongings.lists(profile, listed),
        "slots": improvements.slots(profile),
        "earlier": _earlier_improvements(profile, sheet),
        "own_taken": sum(item.done for item in profile.acting_as("improvement")),
        "aim": aim.name if aim else with_article(f"{sheet.trigger_aim} move"),
        "cost": advancement.cost(table, sheet) if rules.advancement else 0,
        "details": [
            (
                detail.name,
                ", ".join(filter(None, [sheet.details.get(key), playbook.always.get(key)])),
            )
            for key, detail in rules.details.items()
        ]
        + [(blank.name, sheet.blanks.get(key, "")) for key, blank in blanks.of(profile).items()],
        "special": special,
        "starting_gear": with_numbers(profile, profile.playbook.gear),
        "special_text": with_numbers(profile, special.text) if special else "",
    }


@panel("sheet-foot", "sheet/cards/foot.html")
def sheet_foot(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    lacks = view.rules.suit if not profile.suit else None
    return context | {
        "suit_to_give": with_article(lacks.name.lower()) if lacks else "",
        "dropped": retired.of(view.table, sheet),
    }


def _chips(profile: Profile, sheet: Character) -> list[Chip]:
    """What bears on the next roll, and what state the character is in."""
    bonuses = [
        Chip(f"{bonus.name} {signed(value)}", "warning" if value < 0 else "")
        for track in profile.tracks.values()
        for bonus in track.bonuses
        if (bonus.per or isinstance(bonus.add, str)) and (value := modifiers.worth(profile, bonus))
    ]
    bonuses += [
        Chip(totals.label(totals.twisted(modifiers.fixed(bonus.name, 0), bonus)))
        for track in profile.tracks.values()
        for bonus in track.bonuses
        if bonus.per and not (bonus.add or bonus.only_adds) and profile.number(bonus.per) > 0
    ]
    locked = [Chip("Highlights locked")] if sheet.highlights_locked else []
    flags = readings.flag_chips(profile, sheet)
    if any(flag.is_the_tables for flag in profile.rules.flags.values()):
        flags += readings.flag_chips(profile, profile.table.game)
    return [*bonuses, *flags, *_pools(profile), *readings.suit_chips(profile), *locked]


def _pools(profile: Profile) -> list[Chip]:
    """The table's counters, which anyone may be about to spend."""
    return [
        Chip(f"{track.name} {clocks.reading(track, profile.number(key))}")
        for key, track in profile.tracks.items()
        if track.is_the_tables and track.shape == "counter"
    ]


def _reminders(profile: Profile, sheet: Character) -> list[str]:
    situation = Situation(profile.table, sheet)
    due = [r for feature in profile.features for r in feature.reminders if profile.meets(r.when)]
    return list(dict.fromkeys(situation.worded(reminder.text) for reminder in due))


def _stat_groups(profile: Profile, sheet: Character) -> dict[str | None, list[Context]]:
    groups: dict[str | None, list[Context]] = {}
    for stat in readings.stats(profile, sheet):
        groups.setdefault(profile.rules.stats[stat["key"]].group, []).append(stat)
    return groups


def _switches(profile: Profile) -> dict[str, list[tuple[str, Flag]]]:
    """By heading."""
    rules = profile.rules
    of_harm = [rules.harm.stabilized, *rules.harm.debilities] if rules.harm else []
    keys = [
        *filter(None, of_harm),
        *(key for feature in profile.features for key in feature.switches),
    ]
    groups: dict[str, list[tuple[str, Flag]]] = {}
    for key in dict.fromkeys(keys):
        if not (flag := rules.flags[key]).is_the_tables:
            groups.setdefault(flag.group, []).append((key, flag))
    return groups


def _earlier_improvements(profile: Profile, sheet: Character) -> list[tuple[str, str]]:
    """What was taken from lists that the sheet no longer has, each with where it came from."""
    rules, listed_now = profile.rules, {slot.key for slot in improvements.slots(profile)}
    found = []
    for line in sheet.improvements:
        if line in listed_now:
            continue
        book, key, *_ = *line.split("/"), ""
        if book == improvements.OTHER:
            found.append(("Something else", ""))
            continue
        taken, playbook = rules.improvements.get(key), rules.playbooks.get(book)
        name = taken.name if taken else retired_name(key)
        found.append((name, playbook.name if playbook else retired_name(book)))
    return found
