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
    """Each character has two stats highlighted, one by another player and one by the MC."""

    on_roll: Effects
    """What happens when a highlighted stat is rolled."""


class LaterImprovements(Spec):
    """The gate on each playbook's `later_improvements`."""

    after: Count
    """How many improvements open the second list."""


class Price(Spec):
    """What an advance costs: the sum of these, and no less than `at_least`."""

    flat: Count = 0
    """A fixed part."""
    per_stat_point: Count = 0
    """Times the sum of the character's stats, before anything that changes them."""
    per_move: Count = 0
    """Times the number of moves that the character has of their own."""
    at_least: Count = 1
    """The lowest price."""


class Advancement(Spec):
    """Experience from triggers that the table shares, spent on a stat or a move."""

    track: TrackKey
    """The counter that holds a character's experience."""
    moves: ListKey
    """The list that a bought move is written in."""
    move_source: Name = "faction"
    """The word for where such moves come from."""
    stat_price: Price = Price(per_stat_point=1)
    """What raising a stat costs."""
    move_price: Price = Price(per_move=1)
    """What a move costs."""
    text: Text = ""
    """Its rules, for the reference."""


class HarmLevel(Described):
    """How someone or something stands after that much harm."""

    through: Count | None = None
    """The most harm that reaches those inside. Left out, all of it."""
    again: Text = ""
    """A note for the MC when a building takes this a second time."""


class HarmTable(Described):
    """What each amount of harm does to one kind of body."""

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
    """A word on a weapon."""

    name: Name | None = None
    """How it reads on a weapon, where the key will not do."""
    text: Text
    """What it means."""
    pierces: list[Annotated[Literal["people", "vehicles"], AnyCase]] = []
    """Whose armor it ignores."""
    passes_through: bool = False
    """Leaves a vehicle whole, and reaches those inside in full."""
    stuns: bool = False
    """It stuns, and marks no harm."""


class HarmRules(Spec):
    """Harm less armor marks a track. With this section, the MC can deal harm to anyone."""

    text: Text = ""
    """Its rules, for the reference."""
    track: TrackKey
    """The track that a character's harm marks."""
    move: MoveKey | None = None
    """Rolled after harm, with the amount as its first question."""
    debilities: list[FlagKey] = []
    """Flags that a character may take, once each, to stop harm short."""
    debility_stops_at: Count = 3
    """Where a debility stops the track. Harm past this offers one."""
    stabilized: FlagKey | None = None
    """A flag that fresh harm turns off."""
    dead: FlagKey | None = None
    """Gained when harm reaches `dies_at`."""
    dies_at: Annotated[Count, Field(ge=1)] | None = None
    """At most 1 past the track's end, and that if left out."""
    when_full: MoveKey | None = None
    """Rolled when the track fills, and after each further blow. Harm then never kills by itself:
    let one of the move's results `gain` the `dead` flag."""
    down_when_full: bool = True
    """A character whose track is full, and who is not dead yet, can make no moves."""
    dealt_next: TrackKey | None = None
    """A counter that is added to the next harm a character deals, and then emptied."""
    taken_next: TrackKey | None = None
    """A counter that is taken off the next harm a character suffers, and then emptied."""
    total_blow_through_with: SettingKey | None = None
    """A setting that suggests blow-through from a vehicle's total damage, not from one hit."""
    sizes: Annotated[list[Name], Field(min_length=1)] = ["one or two"]
    """What each size of gang is called, from the smallest."""
    tags: dict[Key, HarmTag] = {}
    """The tags on weapons that have a meaning."""
    tables: dict[Annotated[Body, AnyCase], HarmTable] = {}
    """What harm does to those who are not characters."""

    def tag(self, word: str) -> HarmTag | None:
        """The tag with this key or name."""
        return self.tags.get(word) or next((t for t in self.tags.values() if t.name == word), None)


class Stance(Described):
    """A position in a battle."""

    fire: Fire = "concentrated"
    """The worst fire that reaches a character in it."""
    ticks: Count = 0
    """How long it lasts when the MC sets it by hand. 0 lasts to the end of the battle."""


class BattleRules(Spec):
    """A fight that the MC moves on a tick at a time."""

    text: Text = ""
    """Its rules, for the reference."""
    clock: Clock = Clock()
    """Its countdown."""
    concentrated_from: Count | None = None
    """The segment from which fire is concentrated. Left out, halfway through the clock."""
    incidental_harm: Count = 1
    """The harm that incidental fire deals."""
    stances: dict[Key, Stance] = {}
    """The positions that characters can take."""

    @property
    def worse_from(self) -> int:
        if self.concentrated_from is not None:
            return self.concentrated_from
        return min((self.clock.max + 1) // 2, self.clock.max - 1)


class MissionRules(Spec):
    """Tasks that a character takes on and completes."""

    text: Text = ""
    """Their rules, for the reference."""
    reward: Effects = []
    """What completing one does. Its texts can quote `{mission}`."""
    lines: dict[Key, Described]
    """The missions. Passive rules offer them, under `missions`."""


class TimeOffer(Spec):
    """Something that the MC may apply to a character before time passes."""

    name: Name
    """What the MC reads beside the character's name."""
    when: Conditions = []
    """It is offered only for characters of whom these hold."""
    effects: Effects
    """What happens if the MC ticks it."""
    preset: bool = False
    """It starts ticked."""


class Words(Spec):
    """The game's own words, used wherever Sitch speaks of these."""

    mc: Name = "MC"
    """Whoever runs the game, such as GM or Keeper."""
    playbook: Name = "playbook"
    """A kind of character, such as class or skin, in the singular."""
