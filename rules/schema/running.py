"""The MC's side of a game: what to aim for, how to go about it, and the moves to make."""

from typing import Annotated, Literal

from rules.schema.base import AnyCase, Key, Spec, Text
from rules.schema.parts import Described


class McMove(Described):
    opens: Annotated[Literal["harm", "gear", "countdown", "roll"], AnyCase] | None = None
    """Dealing harm, taking gear, a countdown or asking for a roll. Left out, it is only noted."""


class Prices(Described):
    """What some amount of money buys or earns."""

    items: list[Text] = []


class RunningRules(Spec):
    agenda: dict[Key, Described] = {}
    principles: dict[Key, Described] = {}
    moves: dict[Key, McMove] = {}
    """The dashboard shows the first few, and the rest at a tap."""
    prices: dict[Key, Prices] = {}
