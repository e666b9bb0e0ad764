"""Hit points, and damage that is rolled."""

from typing import Annotated, Literal

from pydantic import Field

from rules.schema.base import (
    AnyCase,
    Count,
    FlagKey,
    Int,
    Key,
    MoveKey,
    SettingKey,
    Spec,
    Tags,
    Text,
    TrackKey,
    refers_to,
)
from rules.schema.parts import Described

Sides = Annotated[Int, Field(ge=2, le=100)]


class Hazard(Described):
    """Something that hurts and is no creature, for the MC to pick."""

    die: Sides
    """The sides of the die that it deals."""


class Trait(Described):
    """A word in a stat line. It supplies only the numbers that the line leaves out."""

    die: Sides | None = None
    """The sides of the damage die. A line with such a word is a stat line, even with no numbers."""
    hp: Int = 0
    """Added to its hit points."""
    damage: Int = 0
    """Added to its damage."""
    steps: Int = 0
    """Makes the die larger or smaller by this many sizes: d4, d6, d8, d10, d12."""
    keeps: Annotated[Literal["best", "worst"], AnyCase] | None = None
    """It throws its die twice, and keeps this one."""
    armor: Count = 0
    """Its armor. Of several, the highest counts."""
    more_armor: Int = 0
    """Added to that."""
    piercing: Count = 0
    """Added to how much armor its attack passes through."""
    tags: Tags = []
    """Further words for its attack, such as its range."""


class DamageRules(Spec):
    """Characters and monsters have hit points, and lose a roll of the dice less their armor."""

    text: Text = ""
    """The rules of damage, for the reference."""
    track: TrackKey
    """The counter of a character's hit points. It is full when they enter play."""
    weapons: Tags = []
    """Equipment with one of these tags is a weapon. Its `damage` and `piercing` tags count."""
    move: MoveKey | None = None
    """A character is asked to roll this at 0, and again whenever they are hurt there, if its `when`
    holds."""
    dead: FlagKey | None = None
    """The flag of a character who is dead for good."""
    unconscious: FlagKey | None = None
    """A character with this flag rolls no move but `move`."""
    round_up_with: SettingKey | None = None
    """A setting that rounds halved damage up. Otherwise it is rounded down."""
    form: Annotated[Key, refers_to("form")] | None = None
    """What a stat line typed under “Add a person” makes. It needs a field with `stat_line`."""
    hazards: dict[Key, Hazard] = {}
    """What the MC can deal damage with, beside monsters."""
    cover: dict[Key, Annotated[Count, Field(ge=1)]] = {}
    """Kinds of cover, each with the armor that it adds against one attack."""
    traits: dict[Key, Trait] = {}
    """The words that build a monster."""
