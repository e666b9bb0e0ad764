"""World › People: everyone and everywhere that a seat knows of."""

from typing import NamedTuple

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.figures import forms, scenes
from rules.engine.running import people
from rules.engine.state.pieces import Character, Figure, Threat, serial_of
from rules.searching import fold


class Tile(NamedTuple):
    figure: Figure
    line: str
    # For static/js/world/people.js: more words to find it by, and what it can be filtered on.
    words: str
    marks: str
    last_seen: int

    @property
    def number(self) -> int:
        return serial_of(self.figure.id)


def _character(view: View, sheet: Character) -> Tile:
    table = view.table
    playbook = view.profile(sheet).playbook.name
    dead = table.is_dead(sheet)
    line = "Retired" if sheet.retired else "Dead" if dead else playbook
    seat = view.snapshot.seats.get(sheet.seat)
    marks = _marks(dead=dead, alive=not dead, here=scenes.is_present(table, sheet))
    last_seen = 0 if table.is_out(sheet) else table.game.session
    return Tile(sheet, line, f"{playbook} {seat.name if seat else ''}", marks, last_seen)


def _other(view: View, threat: Threat) -> Tile:
    table = view.table
    dead, place = people.is_dead(table, threat), table.find(Threat, threat.place)
    here = threat.present or table.game.place == threat.id
    line = threat.about
    if dead:
        line = " · ".join(filter(None, [people.fate(table, threat), line]))
    words = [place.name if place else "", threat.pronouns, threat.text[:200]]
    marks = _marks(dead=dead, alive=not dead, here=here, hidden=not threat.is_known)
    last_seen = max(map(int, threat.sessions), default=0)
    return Tile(threat, line, " ".join(filter(None, words)), marks, last_seen)


def _marks(**facts: bool) -> str:
    return " ".join(name for name, holds in facts.items() if holds)


def _heading(view: View, threat: Threat) -> str:
    form, listing = forms.of(view.rules, threat), forms.listed_as(view.rules, threat)
    usual = {"person": "People", "place": "Places"}
    return usual.get(listing or "", form.plural or f"{form.name}s")


@panel("people", "world/people.html", later_for=AT_THE_TABLE, shared=True)
def everyone(view: View) -> Context:
    finished = view.table.where(Character, lambda sheet: not sheet.step)
    shelves = {"People": [_character(view, sheet) for sheet in finished], "Places": []}
    for threat in people.listed(view.table, "person", "place", "group"):
        shelves.setdefault(_heading(view, threat), []).append(_other(view, threat))
    shelves["People"].sort(key=lambda tile: fold(tile.figure.name))
    return {"shelves": {heading: tiles for heading, tiles in shelves.items() if tiles}}
