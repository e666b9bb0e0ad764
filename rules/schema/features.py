"""Passive rules. Anything that a character can have (a move, a flag, a system) may carry them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.schema.base import (
    Amount,
    AnyCase,
    CastingKey,
    Conditions,
    Count,
    FlagKey,
    Formula,
    Int,
    Key,
    ListKey,
    MoveKey,
    MovesOrTags,
    Name,
    Needs,
    NumberKey,
    OneOrMore,
    Spec,
    SpellKey,
    Tags,
    Text,
    TrackKey,
    WeaponKey,
    refers_to,
)
from rules.schema.dice import Twist
from rules.schema.effects import Effects
from rules.schema.references import GRADE_EVENTS, MOVE_MADE, ROLLED
from rules.schema.shorthands import fold_per

_Whose = Annotated[Literal["self", "gang", "vehicle"], AnyCase]


class Adjustment(Spec):
    """A standing change to a stat, or to `armor`, `harm-dealt`, `size` or another number."""

    stat: NumberKey
    """The number that it changes."""
    add: Formula = 0
    """How much. Below 0 it takes away."""
    per: NumberKey | None = None
    """Multiplies `add`."""
    max: Formula | None = None
    """The addition stops here."""
    at_least: Formula | None = None
    """A floor, which additions then build on."""
    of: Annotated[list[_Whose], OneOrMore] = ["self"]
    """Whose number it changes: the character's, or that of their gangs or vehicles."""
    tagged: Tags = []
    """For `harm-dealt` or `armor`: it counts only for weapons, or against harm, with one of these
    `harm.tags`. Nothing pierces such armor."""
    when: Conditions = []
    """It counts only while these hold."""

    @model_validator(mode="after")
    def _as_one_amount(self) -> Self:
        fold_per(self)
        return self


class Bonus(Twist):
    """A modifier on rolls. Of two with one name, only the larger counts."""

    name: Name
    """What the roll's sum calls it."""
    add: Formula = 1
    """How much. Left out it is 1, unless the bonus does something else."""
    per: NumberKey | None = None
    """Multiplies `add`."""
    to: MovesOrTags = []
    """Left out, it applies to every roll that is not `plain`."""
    toggle: Annotated[Literal["preset", "offered"], AnyCase] | None = None
    """Lets the table switch it on each roll; `preset` starts switched on."""
    spent: bool = False
    """Empties the `per` track when used. One that does not add erases 1."""
    theirs: bool = False
    """Applies to rolls aimed at this character, not to their own."""
    lent: bool = False
    """Applies to the moves in `to`, even `plain` ones, when another character in the scene
    rolls them, and not to this one's own."""
    when: Conditions = []
    """It counts only while these hold."""


class Boost(Twist):
    """A modifier bought at a cost, before or after the dice, once a roll."""

    name: Name
    """What its button says."""
    add: Formula
    """How much. It may be left out if the boost does something else."""
    to: MovesOrTags = []
    """The moves that it can be bought for. Left out, every roll."""
    needs: Needs = []
    """It cannot be bought unless these are met."""
    cost: Effects = []
    """What buying it does. A counter or a relation must have enough, and boxes one to mark."""


class Swap(Spec):
    """Roll another stat for some moves."""

    to: MovesOrTags
    """The moves."""
    roll: NumberKey
    """What they roll instead."""
    against: Annotated[Literal["npc", "character"], AnyCase] | None = None
    """Only with a player's character as the target, or only without one."""
    optional: bool = False
    """The better of the two is rolled."""
    toggle: Annotated[Literal["preset", "offered"], AnyCase] | None = None
    """Lets the table switch it on each roll, before or after the dice. It then adds the
    difference, and triggers still hear of the usual stat."""
    when: Conditions = []
    """It counts only while these hold."""


class DamageBonus(Spec):
    """Something that changes the damage that a character deals, or the healing that they give."""

    name: Name
    """What the sum calls it."""
    add: Amount = 0
    """Added to the roll. It may be dice, or below 0."""
    per: NumberKey | None = None
    """`add` counts this many times, and at 0 the bonus is not there."""
    die: Annotated[Int, Field(ge=2, le=100)] | None = None
    """The sides of the character's own damage die. Of several, the largest counts."""
    piercing: Count = 0
    """How much armor it passes through."""
    changes: Annotated[Literal["doubled", "maximized", "best-of-two"], AnyCase] | None = None
    """What becomes of the whole roll."""
    to: MovesOrTags = []
    """Left out, it applies whatever the move."""
    to_others: bool = False
    """It does not count on the character themselves."""
    from_total: Int | None = None
    """It applies only if the move's roll came to this or more."""
    toggle: Annotated[Literal["preset", "offered"], AnyCase] | None = None
    """Lets the player switch it on each time; `preset` starts switched on."""
    when: Conditions = []
    """It applies only while these hold."""
    effects: Effects = []
    """What happens whenever it has counted, such as emptying a forward."""


class Trigger(Spec):
    """Effects that run by themselves when something happens."""

    event: Annotated[str, AnyCase, refers_to("event")]
    """`session starts`, `session ends`, `battle starts`, `battle ends`, `time passes`,
    `TRACK fills`, `TRACK changes`, `TRACK rises`, `TRACK falls`, `FLAG starts` or `FLAG ends`.
    Of a roll: `miss`, `hit`, `weak hit`, `strong hit` or `STAT rolled`. Of any move, with dice or
    without: `move made`."""
    to: MovesOrTags = []
    """For the event of a roll: only these moves. Left out, every roll that is not `plain`."""
    when: Conditions = []
    """It runs only if these hold at that moment."""
    effects: Effects
    """What happens."""

    @property
    def is_of_a_roll(self) -> bool:
        return self.event in (*GRADE_EVENTS, MOVE_MADE) or self.event.endswith(f" {ROLLED}")


class Reminder(Spec):
    """A note on the sheet, for a rule that the table applies."""

    text: Text
    """The note."""
    when: Conditions = []
    """It is shown only while these hold."""
    against: MovesOrTags = []
    """Also shown on anyone else's roll of these moves."""


class Learning(Spec):
    """Spells that a character knows, always has prepared, or prepares as a level lower."""

    name: Name
    """What the picks are called."""
    casting: CastingKey
    """The way of casting that it adds to. It does nothing for someone who lacks that."""
    makes: Annotated[Literal["known", "free", "lower"], AnyCase] = "known"
    """A `free` spell is known, and counts as level 0."""
    spell: SpellKey | None = None
    """The one spell. Left out, the player picks."""
    pick: Formula = 1
    """How many the player picks. When this grows, `pick: spells` asks for the rest."""
    among: Annotated[list[CastingKey], OneOrMore] = []
    """Whose lists they pick from. Left out, that of `casting`."""
    up_to: Formula | None = None
    """The highest level that they may pick."""


class Blank(Spec):
    """Words that a player writes in once. Any text can quote them as `{key}`."""

    name: Name
    """Its label, such as "Whom you protect"."""
    suggestions: list[Name] = []
    """Words to suggest."""


class Feature(Spec):
    """What anything on a sheet can do for as long as it is there."""

    name: Name
    """What it is called."""
    text: Text = ""
    """Its rules, as the table reads them."""
    when: Conditions = []
    """It is on the sheet only while these hold."""
    adjusts: list[Adjustment] = []
    """Standing changes to numbers on the sheet."""
    bonuses: list[Bonus] = []
    """Modifiers on rolls."""
    boosts: list[Boost] = []
    """Modifiers that can be bought for one roll."""
    swaps: list[Swap] = []
    """Stats that are rolled in place of others."""
    deals: list[DamageBonus] = []
    """What it does to the damage that the character deals, in a game with `damage`."""
    heals: list[DamageBonus] = []
    """What it does to the hit points that the character restores."""
    learns: dict[Key, Learning] = {}
    """Spells that it gives. Picks are kept under these keys, so use each once in a game."""
    triggers: list[Trigger] = []
    """Effects that run on an event."""
    reminders: list[Reminder] = []
    """Notes shown on the sheet, for rules that Sitch does not apply."""
    cancels: MovesOrTags = []
    """These moves do nothing when aimed at this character."""
    moves: list[MoveKey] = []
    """Moves that it puts on the sheet."""
    tracks: list[TrackKey] = []
    """Tracks that it puts on the sheet."""
    lists: list[ListKey] = []
    """Lists that it puts on the sheet."""
    switches: list[FlagKey] = []
    """Flags that the player turns on and off by hand."""
    weapons: list[WeaponKey] = []
    """Weapons that it puts on the sheet."""
    missions: list[Annotated[Key, refers_to("mission")]] = []
    """Missions that it lets the character take."""

    @property
    def is_the_tables(self) -> bool:
        """Its passive rules are on every sheet, and its triggers run once, for the table."""
        return getattr(self, "holder", "") == "table"
