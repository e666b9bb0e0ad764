"""Everyone's colour and emblem: the same on every screen, and there from the start."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.engine.figures import forms
from rules.engine.state.pieces import Character, Figure, Threat, serial_of
from rules.engine.state.table import Table
from rules.schema.faces import COLOURS, EMBLEMS, PEOPLE, PLACES
from rules.schema.ruleset import Ruleset
from rules.searching import fold


class Face(NamedTuple):
    colour: str
    emblem: str


def of(rules: Ruleset, figure: Figure) -> Face:
    """One from before there were faces gets its own by its number."""
    number, usual = serial_of(figure.id), _usual_emblems(rules, figure)
    return Face(
        figure.colour if figure.colour in COLOURS else COLOURS[number % len(COLOURS)],
        figure.emblem if figure.emblem in EMBLEMS else usual[number % len(usual)],
    )


def _usual_emblems(rules: Ruleset, figure: Figure) -> Sequence[str]:
    if isinstance(figure, Character):
        playbook = rules.playbooks.get(figure.playbook)
        return [playbook.emblem] if playbook and playbook.emblem else list(PEOPLE)
    assert isinstance(figure, Threat)
    # By how players see it, so that its face is the same to them and gives nothing away.
    form = forms.of(rules, Threat(form=forms.as_players_see(rules, figure)))
    usual = {"person": list(PEOPLE), "place": list(PLACES), "group": ["flag", "eye", "flame"]}
    return form.emblems or usual.get(form.listed_as or "", ["hourglass"])


def give(table: Table, figure: Figure) -> None:
    """Give a newcomer what the others use least. A character's emblem follows its playbook."""
    others: list[Figure] = [*table.where(Character, lambda sheet: not sheet.retired)]
    if isinstance(figure, Threat):
        others += table.where(Threat, lambda threat: threat.is_known)
    worn = [of(table.rules, other) for other in others if other.id != figure.id]
    figure.colour = _rarest(COLOURS, (face.colour for face in worn))
    if isinstance(figure, Threat):
        usual = _usual_emblems(table.rules, figure)
        figure.emblem = _suggested(table.rules, figure) or _rarest(usual, (f.emblem for f in worn))


def _rarest(among: Sequence[str], in_use: Iterable[str]) -> str:
    return min(among, key=Counter(in_use).__getitem__)


def _suggested(rules: Ruleset, threat: Threat) -> str:
    """A pump house gets a water tower. The MC's secret is not looked at."""
    is_place = forms.listed_as(rules, threat) == "place"
    fitting = {key: each for key, each in EMBLEMS.items() if (key in PLACES) == is_place}
    for word in fold(f"{threat.name} {threat.about}").split():
        for key, emblem in fitting.items():
            if word == key or word in emblem.words.split():
                return key
    return ""
