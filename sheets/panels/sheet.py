"""The Sheet tab."""

from campaign.meters import Meter
from campaign.panels import Context, panel
from campaign.viewing import View
from rules.engine import (
    advancement,
    choices,
    derived,
    harm,
    improvements,
    items,
    kits,
    tracks,
    weapons,
)
from rules.engine.pieces import Gear, Item, Link, Sheet
from rules.engine.profile import Profile
from rules.engine.scene import Scene
from rules.packs import retired
from rules.schema.parts import Flag
from rules.typed import capital, signed
from sheets.panels import readings
from sheets.panels.readings import Chip
from sheets.panels.suit import suit_weapons


@panel("sheet", "sheet/sheet.html")
def sheet_tab(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    table, rules, playbook = view.table, view.rules, profile.playbook
    meters = readings.meters(profile, sheet)
    links = {link.other: link for link in table.of(Link, sheet.id)}
    in_suit = {source.key for source in suit_weapons(profile)}
    carried = weapons.carried(profile) if rules.harm else []
    aim = rules.stats.get(sheet.trigger_aim)
    return context | {
        "stats": readings.stats(profile, sheet),
        "chips": _chips(profile, sheet),
        "reminders": _reminders(profile, sheet),
        "clocks": readings.shaped(meters, "countdown"),
        "boxes": readings.shaped(meters, "boxes"),
        "counters": [(m, profile.number(m.track)) for m in readings.shaped(meters, "counter")],
        "ladders": readings.ladders(profile, sheet),
        "holds": [
            (key, choices.hold_name(table, key), n) for key, n in sorted(sheet.holds.items())
        ],
        "links": [(other, links[other.id]) for other in table.party() if other.id in links],
        "switches": _switches(profile),
        "weapons": [source for source in carried if source.key not in in_suit],
        "kits": [_kit(profile, gear) for gear in profile.kits],
        "lists": _lists(profile),
        "slots": improvements.slots(profile),
        "aim": aim.name if aim else f"a {sheet.trigger_aim} move",
        "cost": advancement.cost(table, sheet) if rules.advancement else 0,
        "details": [
            (
                detail.name,
                ", ".join(filter(None, [sheet.details.get(key), playbook.always.get(key)])),
            )
            for key, detail in rules.details.items()
        ],
        "special": rules.moves.get(playbook.special or ""),
    }


@panel("sheet-foot", "sheet/foot.html")
def sheet_foot(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    return context | {"has_suit": bool(profile.suit), "dropped": retired.of(view.table, sheet)}


def _chips(profile: Profile, sheet: Sheet) -> list[Chip]:
    """What bears on the next roll, and what state the character is in."""
    bonuses = [
        Chip(f"{bonus.name} {signed(value)}", "warning" if value < 0 else "")
        for track in profile.tracks.values()
        for bonus in track.bonuses
        if bonus.per and (value := bonus.add * profile.number(bonus.per))
    ]
    locked = [Chip("Highlights locked")] if sheet.highlights_locked else []
    return [*bonuses, *readings.flag_chips(profile, sheet), *readings.suit_chips(profile), *locked]


def _reminders(profile: Profile, sheet: Sheet) -> list[str]:
    scene = Scene(profile.table, sheet)
    due = [r for feature in profile.features for r in feature.reminders if profile.meets(r.when)]
    return list(dict.fromkeys(scene.worded(reminder.text) for reminder in due))


def _switches(profile: Profile) -> list[tuple[str, Flag]]:
    rules = profile.rules
    of_harm = [rules.harm.stabilized, *rules.harm.debilities] if rules.harm else []
    keys = [
        *filter(None, of_harm),
        *(key for feature in profile.features for key in feature.switches),
    ]
    return [(key, rules.flags[key]) for key in dict.fromkeys(keys)]


def _kit(profile: Profile, gear: Gear) -> Context:
    table, rules = profile.table, profile.rules
    spec, role = kits.spec_of(table, gear), derived.role_of(rules, gear)
    facts = []
    for key, value in profile.kit_numbers(gear).items():
        sizes = rules.harm.sizes if rules.harm and key == "size" else []
        facts.append(
            f"{kits.number_name(spec, key)}: {sizes[value] if 0 <= value < len(sizes) else value}"
        )
    damage = Meter(table, gear, tracks.DAMAGE) if role in ("gang", "vehicle") else None
    level = harm.level_of(table, gear, damage.value) if damage else None
    return {
        "gear": gear,
        "facts": [*facts, *derived.kit_tags(rules, gear), *(["not in use"] if gear.stowed else [])],
        "options": [o for o in derived.picked_options(rules, gear) if o.name != gear.name],
        "text": spec.text,
        "damage": damage,
        "state": level.name if level else "None",
    }


def _lists(profile: Profile) -> list[Context]:
    keys = dict.fromkeys([*profile.lists, *(item.group for item in profile.items)])
    return [
        {
            "key": key,
            "spec": items.spec_of(profile.table, key),
            "retired": key not in profile.rules.lists,
            "entries": [
                (item, _item_facts(profile, item)) for item in profile.items if item.group == key
            ],
        }
        for key in keys
    ]


def _item_facts(profile: Profile, item: Item) -> str:
    spec = items.spec_of(profile.table, item.group)
    number = (
        f"{spec.number.name} {signed(item.number) if spec.number.min < 0 else item.number}"
        if spec.number
        else ""
    )
    stat = capital(profile.rules.name_of(item.stat)) if item.stat else ""
    return " · ".join(filter(None, [number, stat, item.text]))
