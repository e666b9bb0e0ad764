"""The mechanisms that a game may switch on, with their numbers."""

from typing import Annotated, Literal

from pydantic import Field

from rules.schema.base import (
    AnyCase,
    Conditions,
    Count,
    FlagKey,
    Key,
    ListKey,
    MoveKey,
    Name,
    SettingKey,
    Spec,
    Text,
    TrackKey,
)
from rules.schema.effects import Effects
from rules.schema.parts import Clock, Described
from rules.schema.world import Body

Fire = Annotated[Literal["none", "incidental", "concentrated"], AnyCase]


class HighlightRules(Spec):
    on_roll: Effects


class LaterImprovements(Spec):
    after: Count
    """How many improvements open the second list."""


class Price(Spec):
    """What an advance costs: the sum of these, and no less than `at_least`."""

    flat: Count = 0
    per_stat_point: Count = 0
    """Times the sum of the character's stats, before anything that changes them."""
    per_move: Count = 0
    """Times the number of moves that the character has of their own."""
    at_least: Count = 1


class Advancement(Spec):
    """Experience from triggers that the table shares, spent on a stat or a move."""

    track: TrackKey
    moves: ListKey
    move_source: Name = "faction"
    stat_price: Price = Price(per_stat_point=1)
    move_price: Price = Price(per_move=1)
    text: Text = ""


class HarmLevel(Described):
    through: Count | None = None
    """The most harm that reaches those inside. Left out, all of it."""
    again: Text = ""
    """A note for the MC when a building takes this a second time."""


class HarmTable(Described):
    levels: Annotated[dict[Count, HarmLevel], Field(min_length=1)]
    """Each level, under the least harm that reaches it."""
    out_from: Annotated[Count, Field(ge=1)] | None = None
    """The harm from which it no longer acts. Left out, that of the worst level."""

    @property
    def worst(self) -> int:
        return max(1, *self.levels)

    def level(self, harm: int) -> HarmLevel | None:
        reached = [least for least in self.levels if least <= harm]
        return self.levels[max(reached)] if reached else None


class HarmTag(Spec):
    name: Name | None = None
    """How it reads on a weapon, where the key will not do."""
    text: Text
    pierces: list[Annotated[Literal["people", "vehicles"], AnyCase]] = []
    passes_through: bool = False
    """Leaves a vehicle whole, and reaches those inside in full."""
    stuns: bool = False


class HarmRules(Spec):
    text: Text = ""
    track: TrackKey
    move: MoveKey | None = None
    """Rolled after harm, with the amount as its first question."""
    debilities: list[FlagKey] = []
    debility_stops_at: Count = 3
    stabilized: FlagKey | None = None
    dead: FlagKey | None = None
    """Gained when harm reaches `dies_at`."""
    dies_at: Annotated[Count, Field(ge=1)] | None = None
    """At most 1 past the track's end, and that if left out."""
    down_when_full: bool = True
    """A character whose track is full, and who is not dead yet, can make no moves."""
    dealt_next: TrackKey | None = None
    """A counter that is added to the next harm a character deals, and then emptied."""
    taken_next: TrackKey | None = None
    """A counter that is taken off the next harm a character suffers, and then emptied."""
    total_blow_through_with: SettingKey | None = None
    """A setting that suggests blow-through from a vehicle's total damage, not from one hit."""
    sizes: Annotated[list[Name], Field(min_length=1)] = ["one or two"]
    tags: dict[Key, HarmTag] = {}
    tables: dict[Annotated[Body, AnyCase], HarmTable] = {}

    def tag(self, word: str) -> HarmTag | None:
        """The tag with this key or name."""
        return self.tags.get(word) or next((t for t in self.tags.values() if t.name == word), None)


class Stance(Described):
    fire: Fire = "concentrated"
    """The worst fire that reaches a character in it."""
    ticks: Count = 0
    """How long it lasts when the MC sets it by hand. 0 lasts to the end of the battle."""


class BattleRules(Spec):
    text: Text = ""
    clock: Clock = Clock()
    concentrated_from: Count | None = None
    """The segment from which fire is concentrated. Left out, halfway through the clock."""
    incidental_harm: Count = 1
    stances: dict[Key, Stance] = {}

    @property
    def worse_from(self) -> int:
        if self.concentrated_from is not None:
            return self.concentrated_from
        return min((self.clock.max + 1) // 2, self.clock.max - 1)


class MissionRules(Spec):
    text: Text = ""
    reward: Effects = []
    lines: dict[Key, Described]


class TimeOffer(Spec):
    """Something that the MC may apply to a character before time passes."""

    name: Name
    when: Conditions = []
    effects: Effects
    preset: bool = False


class Words(Spec):
    mc: Name = "MC"
    playbook: Name = "playbook"
