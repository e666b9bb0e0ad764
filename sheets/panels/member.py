"""A character in brief: on the dashboard, the table screen and the Table tab."""

from collections.abc import Iterator

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.combat import harm
from rules.engine.core.profile import Profile
from rules.engine.damage import blows
from rules.engine.moves import holds
from rules.engine.relations import ties
from rules.engine.state.pieces import Character, Tie
from rules.engine.state.table import Table
from sheets.panels import belongings, equipment, readings
from sheets.panels.readings import Chip

MOST_TIES = 4


@panel("member", "table/member.html", shared=True)
def member(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    seat, meters = (
        view.snapshot.seats.get(sheet.seat),
        readings.meters(profile, sheet, profile.suit),
    )
    boxes = readings.shaped(meters, "boxes")
    hit_points = equipment.hit_points(profile)
    counted = [*boxes[1:], *readings.shaped(meters, "counter")]
    counted = [each for each in counted if not hit_points or each.track != hit_points.track]
    armor = blows.armor_of(view.table, sheet) if hit_points else 0
    return context | {
        "dead": readings.is_dead(view.table, sheet),
        "player": seat.name if seat else "",
        "here": seat.key in view.present if seat else None,
        "stats": readings.stats(profile, sheet),
        "boxes": [each for each in boxes[:1] if each.most <= 12],
        "hit_points": hit_points,
        "chips": [
            *[Chip(f"Armor {armor}")] * bool(armor),
            *readings.suit_chips(profile),
            *readings.flag_chips(profile, sheet),
            *readings.counter_chips(profile, counted),
            *_spendable(profile),
        ],
        "assets": [
            *_holds(view.table, sheet),
            *(_counted_ties(view.table, sheet) if view.is_mc else ()),
            *belongings.kit_chips(profile),
        ],
        "facts": list(_facts(profile, sheet)) if view.is_mc else [],
        "locks": profile.acting_as("lock") if view.is_mc else [],
        "clocks": readings.shaped(meters, "countdown"),
        "ladders": readings.ladders(profile, sheet),
        "aim": harm.aimed_at(view.table, sheet).id if view.is_mc else "",
        "calls": [
            (key, move)
            for key, move in profile.moves.items()
            if move.by == "mc" and not move.is_the_mcs_for_the_table
        ],
    }


@panel("idle", "table/idle.html", shared=True)
def idle(view: View, sheet_id: str) -> Context:
    """A panel of its own, so that a roll does not send the whole row again."""
    sheet, table = view.table.get(Character, sheet_id), view.table
    is_playing = not (table.is_out(sheet) or sheet.id in table.game.absent)
    since = view.idle_since(sheet) if is_playing else None
    return {"sheet": sheet, "since": since and int(since.timestamp())}


def _facts(profile: Profile, sheet: Character) -> Iterator[tuple[str, str]]:
    """What the MC should not have to open the sheet for."""
    rules = profile.rules
    for key, detail in rules.details.items():
        if detail.in_brief and sheet.details.get(key):
            yield detail.name, sheet.details[key]
    if sheet.trigger:
        yield "Trigger", sheet.trigger
    for key, spec in rules.lists.items():
        names = [item.name for item in profile.items if spec.in_brief and item.group == key]
        if names:
            yield spec.name, ", ".join(names)


def _holds(table: Table, sheet: Character) -> Iterator[Chip]:
    """Hold says what it is for only where its target does not tell it from the rest."""
    every = holds.of(table, sheet)
    for held in every:
        is_plain = held.on and [each.on for each in every].count(held.on) == 1
        yield Chip(f"Hold {held.left}{held.on}" + ("" if is_plain else f": {held.name}"), "accent")


def _counted_ties(table: Table, sheet: Character) -> list[Chip]:
    counted = [tie for tie in table.of(Tie, sheet.id) if tie.value]
    chips = [
        Chip(ties.in_brief(table, tie), "secret" if table.audience(tie) else "") for tie in counted
    ]
    if len(chips) > MOST_TIES + 1:
        return [*chips[-MOST_TIES:], Chip(f"{len(chips) - MOST_TIES} more ties")]
    return chips


def _spendable(profile: Profile) -> list[Chip]:
    lists = profile.lists
    return [
        Chip(f"{lists[item.group].item}: {item.name}", "accent")
        for item in profile.items
        if item.group in lists and lists[item.group].boost
    ]
