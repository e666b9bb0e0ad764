"""Weapons and armor in one list, which takes over their lines from kits and lists."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.belongings import goods, kits
from rules.engine.combat import arsenal
from rules.engine.combat.arsenal import Arsenal
from rules.engine.combat.weapons import Source
from rules.engine.core import derived
from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Item, Kit, Walkingsuit, kind_of
from rules.schema.parts import KitOption
from sheets.panels import readings


@panel("arms", "sheet/cards/arms.html")
def arms(view: View, sheet_id: str, place: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    found = arsenal.of(profile)
    listed = origins(found)
    # What has no card or list of its own is edited from its line.
    edited_here: dict[str, Kit | Item] = {
        **{item.id: item for item in profile.items if item.id in listed},
        **{gear.id: gear for gear in profile.kits if says_no_more(profile, gear, listed)},
    }
    worn = [m for m in readings.meters(profile, sheet) if m.track == arsenal.ARMOR]
    return context | {
        "place": place,
        "weapons": [(s, _verb(s), _fittings(profile, s)) for s in found.weapons],
        "armor": found.armor,
        "total": found.total,
        "worn": worn[0] if worn else None,
        "edited_here": edited_here,
        "givable": goods.things(view.table, sheet) if place == "sheet" else [],
        "parts": {gear.id: kits.separate_things(profile.table, gear) for gear in profile.kits},
        "lists": {key: spec for key, spec in profile.lists.items() if spec.acts_as == "weapon"},
    }


def origins(found: Arsenal) -> set[str]:
    """The items and kits that have a line in the list."""
    return {source.origin for source in found.weapons} | {piece.origin for piece in found.armor}


def other_options(profile: Profile, gear: Kit, listed: set[str]) -> list[KitOption]:
    """The options picked on a kit, without those that the list says all there is to say of."""
    picked = derived.picked_options(profile.rules, gear)
    if gear.id not in listed:
        return picked
    outfits = [
        option
        for group in derived.kit_rules(profile.table.rules, gear).groups.values()
        if any(arsenal.ARMOR in each.sets for each in group.options.values())
        for option in group.options.values()
    ]
    return [o for o in picked if o not in outfits and (o.text or not o.weapons)]


def says_no_more(profile: Profile, gear: Kit, listed: set[str]) -> bool:
    """Would a card for this kit only repeat the list?"""
    rules = profile.rules
    if gear.id not in listed or gear.text or gear.stowed or gear.blanks:
        return False
    if role := derived.role_of(rules, gear):
        return role == "weapon"
    facts = derived.kit_numbers(rules, gear) or derived.kit_tags(rules, gear)
    return not (facts or other_options(profile, gear, listed))


def _verb(source: Source) -> str:
    return "Fire" if kind_of(source.origin) == Walkingsuit.kind else "Attack"


def _fittings(profile: Profile, source: Source) -> str:
    """The options that a weapon was built from."""
    gear = profile.table.find(Kit, source.origin) if source.origin else None
    if gear is None or derived.role_of(profile.rules, gear) != "weapon":
        return ""
    options = derived.picked_options(profile.rules, gear)
    fitted = [option for option in options if not gear.name.startswith(option.name)]
    return ", ".join(derived.picked_names(profile.rules, gear, fitted))
