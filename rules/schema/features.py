"""Passive rules. Anything that a character can have (a move, a flag, a system) may carry them."""

from typing import Annotated, Literal

from rules.schema.base import (
    AnyCase,
    Conditions,
    FlagKey,
    Formula,
    Key,
    ListKey,
    MoveKey,
    MovesOrTags,
    Name,
    Needs,
    NumberKey,
    OneOrMore,
    Spec,
    Text,
    TrackKey,
    WeaponKey,
    refers_to,
)
from rules.schema.dice import Twist
from rules.schema.effects import Effects
from rules.schema.references import GRADE_EVENTS, ROLLED

_Whose = Annotated[Literal["self", "gang", "vehicle"], AnyCase]


class Adjustment(Spec):
    """A standing change to a stat, or to `armor`, `harm-dealt`, `size` or another number."""

    stat: NumberKey
    add: Formula = 0
    per: NumberKey | None = None
    """Multiplies `add`."""
    max: Formula | None = None
    """The addition stops here."""
    at_least: Formula | None = None
    """A floor, which additions then build on."""
    of: Annotated[list[_Whose], OneOrMore] = ["self"]
    """Whose number it changes: the character's, or that of their gangs or vehicles."""
    when: Conditions = []


class Bonus(Twist):
    """A modifier on rolls. Of two with one name, only the larger counts."""

    name: Name
    add: Formula = 1
    per: NumberKey | None = None
    """Multiplies `add`."""
    to: MovesOrTags = []
    """Left out, it applies to every roll."""
    toggle: Annotated[Literal["preset", "offered"], AnyCase] | None = None
    """Lets the table switch it on each roll; `preset` starts switched on."""
    spent: bool = False
    """Empties the `per` track when used. One that does not add erases 1."""
    theirs: bool = False
    """Applies to rolls aimed at this character, not to their own."""
    when: Conditions = []


class Boost(Twist):
    """A modifier bought at a cost, before or after the dice, once a roll."""

    name: Name
    add: Formula
    to: MovesOrTags = []
    needs: Needs = []
    cost: Effects = []


class Swap(Spec):
    """Roll another stat for some moves."""

    to: MovesOrTags
    roll: NumberKey
    against: Annotated[Literal["npc", "character"], AnyCase] | None = None
    optional: bool = False
    """The better of the two is rolled."""
    when: Conditions = []


class Trigger(Spec):
    event: Annotated[str, AnyCase, refers_to("event")]
    """`session starts`, `session ends`, `battle starts`, `battle ends`, `time passes`,
    `TRACK fills`, `TRACK changes`, `FLAG starts` or `FLAG ends`. Of a roll: `miss`, `hit`,
    `weak hit`, `strong hit` or `STAT rolled`."""
    to: MovesOrTags = []
    """For the event of a roll: only these moves. Left out, every roll that is not `plain`."""
    when: Conditions = []
    effects: Effects

    @property
    def is_of_a_roll(self) -> bool:
        return self.event in GRADE_EVENTS or self.event.endswith(f" {ROLLED}")


class Reminder(Spec):
    text: Text
    when: Conditions = []
    against: MovesOrTags = []
    """Also shown on anyone else's roll of these moves."""


class Feature(Spec):
    name: Name
    text: Text = ""
    when: Conditions = []
    """It is on the sheet only while these hold."""
    adjusts: list[Adjustment] = []
    bonuses: list[Bonus] = []
    boosts: list[Boost] = []
    swaps: list[Swap] = []
    triggers: list[Trigger] = []
    reminders: list[Reminder] = []
    cancels: MovesOrTags = []
    """These moves do nothing when aimed at this character."""
    moves: list[MoveKey] = []
    tracks: list[TrackKey] = []
    lists: list[ListKey] = []
    switches: list[FlagKey] = []
    """Flags that the player turns on and off by hand."""
    weapons: list[WeaponKey] = []
    missions: list[Annotated[Key, refers_to("mission")]] = []

    @property
    def is_the_tables(self) -> bool:
        """Its passive rules are on every sheet, and its triggers run once, for the table."""
        return getattr(self, "holder", "") == "table"
