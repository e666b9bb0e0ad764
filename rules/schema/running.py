"""The MC's side of a game: what to aim for, how to go about it, and the moves to make."""

from typing import Annotated, Literal

from rules.schema.base import AnyCase, Key, Name, Spec, Text
from rules.schema.parts import Described


class McMove(Described):
    """Something that the MC can do, offered on the dashboard and after a miss."""

    opens: Annotated[Literal["harm", "gear", "countdown", "roll"], AnyCase] | None = None
    """Dealing harm, taking gear, a countdown or asking for a roll. Left out, it is only noted."""


class Prices(Described):
    """What some amount of money buys or earns."""

    items: list[Text] = []
    """One line for each thing."""


class Worksheet(Described):
    """Where the MC notes, in the first game session, what could become a threat."""

    ring: list[Name] = []
    """What makes things dangerous, clockwise from the top."""
    checklist: dict[Key, Described] = {}
    """Things to do in that session, for the MC to tick."""
    say_early: list[Text] = []
    """Things to tell the players near its start."""
    resources: list[Name] = []
    """Offered when an entry is described."""
    threat: Key = "threat"
    """The form that an entry becomes."""
    front: Key = "front"
    """The form that several become together."""
    ring_field: Key = "scarcity"
    """That form's field for their place on the ring."""
    questions_field: Key = "stakes"
    """That form's field for open questions."""


class RunningRules(Spec):
    """The MC's side of the game. The reference prints all of it."""

    agenda: dict[Key, Described] = {}
    """What the MC plays to do."""
    principles: dict[Key, Described] = {}
    """What the MC keeps in mind."""
    moves: dict[Key, McMove] = {}
    """The dashboard shows the first few, and the rest at a tap."""
    prices: dict[Key, Prices] = {}
    """Lists of what money buys."""
    worksheet: Worksheet | None = None
    """The first game session's worksheet. Left out, the game has none."""
