"""A face as a page draws it."""

from typing import NamedTuple

from campaign.drawing.viewing import View
from rules.engine.figures import faces
from rules.engine.running import people
from rules.engine.state.pieces import Character, Figure, Threat


class Drawn(NamedTuple):
    colour: str
    emblem: str
    dead: bool
    # The players do not know of them.
    hidden: bool
    # The key of the picture that stands in the emblem's place.
    portrait: str = ""


def face_of(view: View, figure: Figure) -> Drawn:
    colour, emblem = faces.of(view.rules, figure)
    if isinstance(figure, Threat):
        dead, hidden = people.is_dead(view.table, figure), not figure.is_known
        return Drawn(colour, emblem, dead, hidden, figure.portrait)
    dead = isinstance(figure, Character) and view.table.is_dead(figure)
    return Drawn(colour, emblem, dead, False, figure.portrait)
