"""The general parts that sheets are built from: tracks, flags, lists, ladders, kits, the suit."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    ValidationInfo,
    model_validator,
)

from rules.expressions.tree import MOST
from rules.schema.base import (
    AnyCase,
    Conditions,
    Count,
    FlagKey,
    Formula,
    Int,
    Key,
    Large,
    MoveKey,
    Name,
    Needs,
    NumberKey,
    SettingKey,
    Span,
    Spec,
    Tags,
    Text,
    TrackKey,
    as_formula,
    refers_to,
)
from rules.schema.effects import Effects
from rules.schema.features import Blank, Feature
from rules.schema.segments import MOST_SEGMENTS, USUAL_SEGMENTS
from rules.typed import folded

MOST_BOXES = 30
# Between an option's key and the number of a further copy of it.
COPY = "~"
_OR_AN_EXPRESSION = BeforeValidator(as_formula, json_schema_input_type=int | str)
Carrier = Annotated[Literal["character", "suit", "table"], AnyCase]
ChangedBy = Annotated[Literal["anyone", "mc"], AnyCase]
Tone = Annotated[Literal["danger", "warning", "accent"], AnyCase]
_ItemRole = Annotated[
    Literal["weapon", "gear", "equipment", "move", "improvement", "modifier", "lock"], AnyCase
]


class Described(Spec):
    """An entry that is only read."""

    name: Name
    """What it is called."""
    text: Text = ""
    """What it means, in a sentence or two."""


class Clock(Spec):
    """A countdown's segments. Six without labels read as times, from 3:00 to 12:00."""

    max: Annotated[Int, Field(ge=1)] = USUAL_SEGMENTS
    """How many segments or boxes it has, or how high it counts."""
    labels: list[Name] = []
    """What each segment is called. Left out, they read like 1/4."""
    unmarked: Name | None = None
    """What a countdown with `labels` reads before its first mark. Left out, such as 0/6."""

    @model_validator(mode="before")
    @classmethod
    def _as_long_as_its_labels(cls, given: Any) -> Any:
        labels = given.get("labels") if isinstance(given, dict) else None
        return {"max": len(labels), **given} if labels and isinstance(labels, list) else given


class Track(Clock, Feature):
    """A countdown, a row of boxes or a counter."""

    shape: Annotated[Literal["countdown", "boxes", "counter"], AnyCase] = "countdown"
    """A countdown of more than 24 segments is shown as a counter."""
    max: Annotated[Large, Field(ge=1), _OR_AN_EXPRESSION] = USUAL_SEGMENTS
    """How many segments or boxes it has, or how high it counts. It may be an expression."""
    min: Annotated[Int, Field(le=0)] = 0
    """How low a counter goes."""
    limit: Formula | None = None
    """A number on the sheet that lowers `max`."""
    holder: Carrier = "character"
    """The table has one for everyone."""
    common: bool = False
    """Every character has it. Otherwise something must name it under `tracks`."""
    changed_by: ChangedBy = "anyone"
    """With `mc`, players cannot change it by hand. Effects still do."""
    tone: Tone = "danger"
    """The colour of its marks."""
    signed: bool = False
    """Shown as +1, not 1."""
    fleeting: bool = False
    """The MC is offered to clear it when a game session ends."""
    givable: bool = False
    """A character's counter can be handed to someone else, with “Give”."""
    when: Conditions = []
    """It is shown only while these hold. Its passive rules count all the same."""
    hidden: bool = False
    """It is never shown. Effects still mark it, and its passive rules count."""
    active_when: Conditions = []
    """Unless these hold it is not shown, and its passive rules are off."""
    captions: dict[Count, Name] = {}
    """What it means from each value upward. `{left}` is the number of unmarked segments."""

    _ends_at_its_limit: bool = False

    @model_validator(mode="wrap")
    @classmethod
    def _with_a_worked_out_end(
        cls, given: Any, validate: ModelWrapValidatorHandler["Track"], info: ValidationInfo
    ) -> "Track":
        """An expression for `max` is a `limit` on the longest track of that shape."""
        most = given.get("max") if isinstance(given, dict) else None
        try:
            is_worked_out = isinstance(as_formula(most, info), str)
        except ValueError:
            # It is refused again as `max`, with that line.
            is_worked_out = False
        if not is_worked_out:
            return validate(given)
        if "limit" in given or "labels" in given:
            raise ValueError("a track whose `max` is an expression has no `limit` or `labels`")
        longest = {"counter": MOST, "boxes": MOST_BOXES}.get(folded(str(given.get("shape"))))
        track = validate({**given, "max": longest or MOST_SEGMENTS, "limit": most})
        track._ends_at_its_limit = True
        return track

    @property
    def has_a_worked_out_end(self) -> bool:
        return self.limit is not None and self._ends_at_its_limit

    @model_validator(mode="after")
    def _too_long_for_a_face(self) -> "Track":
        if self.shape == "countdown" and self.max > MOST_SEGMENTS:
            vars(self)["shape"] = "counter"
        return self

    @property
    def least(self) -> int:
        return self.min if self.shape == "counter" else 0

    def within(self, marked: int) -> int:
        """What a stored value counts as. A pack may have narrowed the track since it was set."""
        return max(self.least, min(marked, self.max))


class Flag(Feature):
    """A mode or a lasting fact. Its passive rules apply while it is on."""

    holder: Carrier = "character"
    """Whose it is. The table has one for everyone."""
    changed_by: ChangedBy = "anyone"
    """With `mc`, players cannot switch a flag of the table's by hand. Effects still do."""
    tone: Tone = "accent"
    """Its colour while it is on."""
    starts: Name | None = None
    """The log's line when it goes on, such as "{name} is in the suit"."""
    ends: Name | None = None
    """The log's line when it goes off."""
    group: Name = "Conditions"
    """The heading that its switch stands under, on a character's sheet."""


class Numbered(Spec):
    """The number beside each entry of a list."""

    name: Name
    """What it is called."""
    min: Int = 0
    """The lowest that it goes."""
    max: Int = 99
    """The highest that it goes."""


class ItemList(Described):
    """A list that players write in: gear, assets, debts."""

    item: Name = "item"
    """What one entry is called."""
    common: bool = False
    """Every character has it. Otherwise something must name it under `lists`."""
    holder: Annotated[Literal["character", "table"], AnyCase] = "character"
    """The table has one for everyone."""
    changed_by: ChangedBy = "anyone"
    """With `mc`, players cannot write in a list of the table's by hand. Effects still do."""
    number: Numbered | None = None
    """A number that each entry has, such as its weight."""
    acts_as: _ItemRole | None = None
    """A weapon's number is its harm. Gear that names a weapon, or says "3-harm", is one. A move
    rolls a stat, and a modifier adds to one. Only the MC clears a lock."""
    givable: bool = False
    """A character's entries can be handed to someone else, with “Give”."""
    shared: bool = False
    """A lock on one sheet binds everyone."""
    boost: Int = 0
    """An item can be spent for this much on a roll, one to a roll."""
    stacks_with: SettingKey | None = None
    """A setting that allows several on one roll."""
    in_brief: bool = False
    """The MC's row for a character names its items."""
    paid_with: TrackKey | None = None
    """For equipment: the counter that its `wares` are bought with."""
    summary: Text = ""
    """For equipment: a line above it that can quote numbers, such as “Weight {weight}”."""


class Detail(Described):
    """A part of a character's description."""

    in_brief: bool = False
    """The MC's row for a character shows it."""


class TableSheet(Feature):
    """A sheet that everyone shares, such as a crew's. It holds all that has `holder: table`."""

    holder: ClassVar[str] = "table"

    details: Annotated[dict[Key, Described], Field(max_length=20)] = {}
    """What the players write about it, beside its name."""


class Ladder(Described):
    """Wounds by severity. A full level overflows to the next."""

    item: Name = "wound"
    """What one wound is called."""
    levels: Annotated[dict[Key, Name], Field(min_length=1, max_length=10)]
    """Its severities, from the mildest to the worst. Each has one slot."""
    two_slots_with: SettingKey | None = None
    """A setting that gives each level two slots."""
    top: Effects = []
    """What happens when the worst level is marked."""


class Weapon(Described):
    """A weapon that passive rules can put on a sheet, or gear can name."""

    harm: Count
    """The harm that it deals."""
    plus: NumberKey | None = None
    """A number on the sheet that adds to its harm."""
    tags: Tags = []
    """Its range and other words. Those under `harm.tags` have rules."""
    group: Name | None = None
    """Weapons with a group are always on offer to the MC, under this heading."""
    needs: Needs = []
    """It cannot be used unless these are met."""
    cost: Effects = []
    """What happens each time that it is used."""


class KitOption(Feature):
    """One option of a kit. Its passive rules apply while it is picked."""

    numbers: dict[Key, Int] = {}
    """Added to the kit's numbers."""
    tags: Tags = []
    """Tags that it adds."""
    drops: Tags = []
    """Tags that it removes."""
    counts_as: Count = 1
    """How many of the group's picks it uses."""
    up_to: Annotated[Count, Field(ge=1, le=20)] = 1
    """How many times it can be picked. Its `numbers`, `adjusts` and `unpacks` count each time,
    and the rest of it once."""
    only_with: Tags = []
    """It is offered only while the kit has all of these: tags, or the keys of other options."""
    blanks: Annotated[dict[Key, Blank], Field(max_length=6)] = {}
    """What the player fills in on picking it. Use each key once in a game. Each of `several` kits
    has its own, which its card shows and no text can quote."""
    not_with: Key | None = None
    """Another option of the kit, which rules this one out."""
    sets: dict[TrackKey, Int] = {}
    """Tracks on the sheet that are set when it is picked."""
    pays: Count = 0
    """What it earns as a venture."""
    unpacks: Effects = []
    """What it gives when its kit is unpacked."""
    on_taking: Effects = []
    """What happens when it is picked. In creation, that waits until the character enters play."""


# An option that is only a name may be written as that name.
_NamedOption = Annotated[
    KitOption,
    BeforeValidator(
        lambda value: {"name": value} if isinstance(value, str) else value,
        json_schema_input_type=KitOption | str,
    ),
]


class KitGroup(Described):
    """One pick, or several, among a kit's options."""

    name: Name
    """What its picks are, such as "Fittings". Sitch adds how many to choose. The sheet puts it
    before the picks, unless it starts with "Choose" or "Pick"."""
    pick: Span = [1, 1]
    """How many to pick: a number, or [least, most]."""
    as_many_as: Key | None = None
    """One of the kit's numbers, before any `adjusts`, which says exactly how many to pick."""
    or_fewer: bool = False
    """Makes `as_many_as` only the most."""
    only_with: Tags = []
    """It is offered and counted only while the kit has all of these: tags, or the keys of options
    in other groups."""
    names_it: bool = False
    """The pick names the kit, unless the player does."""
    options: Annotated[dict[Key, _NamedOption], Field(min_length=1)]
    """What can be picked. An option that is only a name may be written `KEY: Name`."""

    @cached_property
    def copies(self) -> dict[str, KitOption]:
        """Each option as often as it can be picked, under the keys that a kit stores."""
        return {
            f"{key}{COPY}{number}" if number > 1 else key: option
            for key, option in self.options.items()
            for number in range(1, option.up_to + 1)
        }


class KitRules(Feature):
    """Options that add up to numbers and tags: a gang, a holding, a car, a custom weapon."""

    acts_as: Annotated[Literal["gang", "vehicle", "weapon", "equipment"], AnyCase] | None = None
    """Makes it a source or target of harm, by its numbers `harm`, `armor` and `size`."""
    fights_as: Name | None = None
    """What deals and takes its harm, where that is only a part of it."""
    numbers: dict[Key, Int] = {}
    """Its numbers before any option. Rolls, amounts and conditions can name them."""
    labels: dict[Key, Name] = {}
    """Names for its numbers, where the key will not do."""
    tags: Tags = []
    """Its tags before any option."""
    groups: dict[Key, KitGroup] = {}
    """The picks that build it."""
    starts_with: dict[TrackKey, Int] = {}
    """Tracks on the sheet that are raised this far when it is given."""
    off_with: Tags = []
    """While it has one of these tags, its numbers, weapons and passive rules do not count."""
    several: bool = False
    """A character who is given it again gets another."""
    only_in_creation: bool = False
    """A playbook's `kits` give it to a new character, and not to one who changes playbook."""
    named: bool = False
    """The player is asked for its name, as for any kit that has `acts_as`."""
    innate: bool = False
    """It is a part of who they are, so it is not offered to be taken, removed or put away."""
    unpacks: Effects | None = None
    """Once it is chosen and its owner is in play, these and its options' run, and it is gone."""

    @cached_property
    def every_tag(self) -> frozenset[str]:
        options = (option for group in self.groups.values() for option in group.options.values())
        return frozenset({*self.tags, *(tag for option in options for tag in option.tags)})

    def brought_by(self, key: str, option: KitOption) -> list[str]:
        """What an `only_with` finds once it is picked. A tag outranks a key that reads alike."""
        return option.tags if key in self.every_tag else [*option.tags, key]

    def within_reach(self, tags: frozenset[str]) -> set[str]:
        """All that `only_with` can come to find, picking one option at a time from these tags."""
        found, size = {*self.tags, *tags}, -1
        while len(found) > size:
            size = len(found)
            for group in self.groups.values():
                for key, option in group.options.items():
                    if found.issuperset([*group.only_with, *option.only_with]):
                        found.update(self.brought_by(key, option))
        return found


class System(Feature):
    """Something that is fitted to the suit."""

    category: Annotated[Key, refers_to("category")]
    """The kind of slot that it fits."""
    numbers: dict[Key, Int] = {}
    """Added to the suit's numbers. `weapon-harm` adds to its weapons."""
    stops_ap: bool = False
    """No tag pierces the suit's armor."""


class Configuration(Described):
    """One layout of the suit."""

    fixed: list[Annotated[Key, refers_to("system")]] = []
    """The systems that it always has."""
    slots: list[Annotated[Key, refers_to("category or any")]]
    """The category of each slot that the player fills."""


class Mode(Spec):
    """A word for the state that the suit is in."""

    name: Name
    """The word."""
    when: Conditions = []
    """It is shown while these hold."""
    tone: Tone | None = None
    """Its colour."""


class SuitRules(Feature):
    """A worn vehicle. Its passive rules, and its systems', apply to whoever has it."""

    numbers: dict[Key, Int]
    """Its numbers before any system."""
    aboard: FlagKey
    """The flag that says the pilot is inside."""
    damage: TrackKey
    """The track that harm to it marks."""
    modes: list[Mode] = []
    """The first that holds is shown."""
    controls: list[MoveKey] = []
    """Moves shown as buttons beside the mode."""
    categories: dict[Key, Feature]
    """The kinds of system."""
    systems: dict[Key, System]
    """What can be fitted."""
    configurations: Annotated[dict[Key, Configuration], Field(min_length=1)]
    """The layouts to choose from."""
