"""The card of one character, person or place."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.pages.panels import link_drawer
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.belongings import goods
from rules.engine.combat import casualties, harm
from rules.engine.figures import forms, scenes, stat_lines
from rules.engine.running import people, recaps, threats
from rules.engine.state.pieces import VISIBILITY, Character, Figure, Threat
from world import pages


@panel("card", "world/card.html", later_for=AT_THE_TABLE)
def card(view: View, figure_id: str = "") -> Context:
    figure = view.table.find(Figure, figure_id)
    if isinstance(figure, Character) and not figure.step:
        return _of_a_character(view, figure)
    if isinstance(figure, Threat):
        return _of_another(view, figure)
    return {"figure": None}


def _of_a_character(view: View, sheet: Character) -> Context:
    seat = view.snapshot.seats.get(sheet.seat)
    facts = [view.profile(sheet).playbook.name, sheet.pronouns, seat and f"played by {seat.name}"]
    details = [(d.name, sheet.details.get(key)) for key, d in view.rules.details.items()]
    return {
        "figure": sheet,
        "threat": None,
        "facts": list(filter(None, facts)),
        "fields": [(name, text, False) for name, text in details if text],
        "present": scenes.is_present(view.table, sheet),
        "can_enter": not view.table.is_out(sheet),
        "editable": view.controls(sheet),
        "aim": _aim(view, sheet),
    }


def _of_another(view: View, threat: Threat) -> Context:
    table, rules = view.table, view.rules
    listing, form = forms.listed_as(rules, threat), forms.of(rules, threat)
    kind = "" if listing == "person" else "Place" if listing == "place" else form.name
    facts = [kind, threat.pronouns, people.fate(table, threat), "archived" * threat.archived]
    # Looking through everyone also redraws this when its place is revealed.
    known = {each.id: each for each in people.listed(table, "person", "place", "group")}
    return {
        "figure": threat,
        "threat": threat,
        "listing": listing,
        "facts": list(filter(None, facts)),
        "place": known.get(threat.place),
        "found_here": [each for each in known.values() if each.place == threat.id],
        "fields": fields(view, threat),
        "page": pages.page_of(table, view.seat, threat.id),
        "draw_link": link_drawer(view, threat),
        "sessions": {n: recaps.heading(table, n) for n in sorted(map(int, threat.sessions))[::-1]},
        "present": scenes.is_present(table, threat),
        "can_enter": listing in ("person", "group") and not threat.archived,
        "can_give": listing != "place" and view.is_mc and bool(goods.of(table, threat)),
        "dead": people.is_dead(table, threat),
        "editable": people.may_describe(threat, view.seat.key, view.is_mc),
        "visibility": VISIBILITY,
        "harm_taken": casualties.harm_on(table, threat),
        "state": casualties.state(table, threat),
        "has_stat_line": bool(stat_lines.field_of(rules, threat)),
        "can_fight": bool(rules.harm and form.harmed_as),
        "aim": _aim(view, threat),
        "can_wear_a_suit": rules.suit and form.harmed_as == "npc" and not view.profile(threat).suit,
        "threatens": threats.threatens(rules, threat),
        "cast_of": table.find(Threat, threat.front),
    }


def fields(view: View, threat: Threat) -> list[tuple[str, str, bool]]:
    """The name and text of each that has been written in, and whether it is secret."""
    impulses = {o.key: f"{o.name}, {o.text}" for o in threats.impulses(view.rules)}
    return [
        (spec.name, impulses.get(text, text) if spec.impulse else text, not spec.public)
        for key, spec in forms.fields_of(view.rules, threat).items()
        if (text := threat.fields.get(key))
    ]


def _aim(view: View, figure: Figure) -> str:
    can_be_hit = view.is_mc and view.rules.harm and casualties.can_be_harmed(view.table, figure)
    return harm.aimed_at(view.table, figure).id if can_be_hit else ""
