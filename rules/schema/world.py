"""What is in the world besides the characters, and what anyone can be to anyone else."""

from typing import Annotated, Literal

from pydantic import Field

from rules.schema.base import AnyCase, Count, Int, Key, Name, Spec, Text
from rules.schema.effects import Effects
from rules.schema.faces import EmblemKey
from rules.schema.parts import Clock, Described
from rules.schema.running import McMove

Body = Literal["npc", "gang", "vehicle", "building"]
Listing = Annotated[Literal["person", "place", "group"], AnyCase]


class FormField(Described):
    """Something that the MC writes about each one of a form."""

    public: bool = False
    """Players see it once its holder is shown. Otherwise they never do."""
    options: list[Name] = []
    """Left out, it is free text."""
    number: bool = False
    """A whole number, which rules read as `target.KEY`. It is 0 until its holder is shown."""
    impulse: bool = False
    """Its options are the impulses under `threats`."""
    stat_line: bool = False
    """It is read for damage, hit points and armor, as in “spear d6, 3 HP, 1 armor”."""
    when_full: bool = False
    """The log reminds the MC of it when the last segment of the countdown is marked."""


class Form(Described):
    """A kind of thing that the MC keeps, such as an NPC, a front or a free countdown."""

    listed_as: Listing | None = None
    """Under World › People, where each group has a heading of its own. Left out, it is not."""
    plural: Name | None = None
    """Left out, its name and an s."""
    emblems: list[EmblemKey] = []
    """Those that a new one is given."""
    fields: dict[Key, FormField] = {}
    """What the MC writes about each."""
    harmed_as: Annotated[Body, AnyCase] | None = None
    """Which of `harm.tables` it follows. Left out, it cannot be harmed."""
    may_fight: bool = False
    """Only some of them fight: a warlord does, and a plague does not."""
    groups: bool = False
    """Others are listed under it."""
    countdown: Annotated[Literal["optional", "usual", "always"], AnyCase] = "optional"
    """A `usual` one starts ticked."""
    clock: Clock = Clock()
    """What its countdown starts as."""

    @property
    def always_fights(self) -> bool:
        return bool(self.harmed_as) and not self.may_fight

    @property
    def can_be_armed(self) -> bool:
        return self.harmed_as not in (None, "building")


class ThreatType(Described):
    """A type of threat, such as a warlord."""

    impulses: dict[Key, Described]
    """Its kinds. The `name` of each is the kind, and the `text` is what drives it."""
    moves: dict[Key, McMove] = {}
    """Offered to the MC while a threat of this type is behind someone in the scene."""
    listed_as: Listing | None = None
    """What a threat of this type is, if its form says only that it is a group."""


class ThreatRules(Spec):
    """What drives the MC's people, places and groups."""

    types: dict[Key, ThreatType] = {}
    """The types, each with its impulses and moves."""
    scarcities: list[Name] = []
    """A short way to give the options of the field `scarcity`, of the form `front`."""


class RelationRules(Described):
    """A number that one character has toward someone else."""

    toward: Name = "with"
    """The word before the other's name, as in "Debt to Foster"."""
    counts: Annotated[Literal["points", "ties"], AnyCase] = "points"
    """With `ties`, each is a sentence, there may be several to one person, and the number is
    how many there are."""
    min: Annotated[Int, Field(le=0)] = 0
    """The lowest that it goes."""
    max: Annotated[Int, Field(ge=1)] = 99
    """The highest that it goes, toward any one person."""
    resets_at: Annotated[Count, Field(ge=2)] | None = None
    """On reaching this, above or below 0, it goes back to `resets_to` on the same side."""
    resets_to: Annotated[Count, Field(le=1)] = 0
    """Where it goes after `resets_at`."""
    on_reset: Effects = []
    """What happens then, with the other person as the target."""

    @property
    def is_had_or_not(self) -> bool:
        return (self.counts, self.min, self.max) == ("points", 0, 1)


class HxRules(RelationRules):
    """The relation that every character has with every other, and that the go-round sets."""

    name: Name = "Hx"
    """What the game calls it."""
    text: Text = "How well you know another character."
    """What it means."""
    min: Annotated[Int, Field(le=0)] = -99
    """The lowest that it goes."""
    resets_at: Annotated[Count, Field(ge=2)] = 4
    """On reaching this, above or below 0, it goes back to `resets_to` on the same side."""
    resets_to: Annotated[Count, Field(le=1)] = 1
    """Where it goes after `resets_at`."""
