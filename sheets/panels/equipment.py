"""Hit points and equipment on a sheet."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.panels.meters import Meter
from rules.engine.belongings import items, packing
from rules.engine.core import equipment
from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.damage import blows, dealing
from rules.engine.state.pieces import Item
from rules.typed import signed
from sheets.panels import readings


def hit_points(profile: Profile) -> Meter | None:
    rules = profile.rules.damage
    return Meter(profile.table, profile.holder, rules.track) if rules else None


@panel("vitals", "sheet/cards/vitals.html")
def vitals(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    return context | {
        "hit_points": hit_points(profile),
        "armor": blows.armor_of(view.table, sheet),
        "damage": dealing.usual(profile),
    }


@panel("equipment", "sheet/cards/equipment.html")
def equipment_list(view: View, sheet_id: str, group: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    spec = items.spec_of(view.table, group)
    return context | {
        "group": group,
        "spec": spec,
        "summary": Situation(view.table, sheet).worded(spec.summary),
        "has_wares": bool(packing.for_sale(view.rules, group)),
        "rows": [_row(profile, item) for item in profile.items if item.group == group],
    }


def _row(profile: Profile, item: Item) -> Context:
    rules, thing = profile.rules, equipment.of_item(profile.rules, item)
    ware, counted = rules.wares.get(thing.ware), packing.counted_tag(rules, item)
    facts = [tag.typed for tag in thing.tags if tag != counted]
    if number := items.spec_of(profile.table, item.group).number:
        facts.insert(0, f"{number.name} {signed(item.number) if number.min < 0 else item.number}")
    uses = [key for key in (ware.moves if ware else ()) if key in profile.moves]
    return {
        "item": item,
        "facts": ", ".join(facts),
        "text": ware.text if ware else "",
        "counted": counted,
        "move": (uses[0], profile.moves[uses[0]]) if uses and thing.in_use else None,
        "stowable": item.done or packing.can_be_put_away(rules, thing),
    }
