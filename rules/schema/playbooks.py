"""Playbooks: what a character starts with, and how they grow."""

from typing import Annotated

from pydantic import Field

from rules.schema.base import (
    Count,
    DetailKey,
    ImprovementKey,
    Int,
    Key,
    KitKey,
    MoveKey,
    Name,
    Needs,
    OneOrMore,
    Span,
    Spec,
    StatKey,
    Text,
    TrackKey,
)
from rules.schema.effects import Effects
from rules.schema.faces import EmblemKey
from rules.schema.features import Feature
from rules.schema.running import Prices


class Improvement(Spec):
    """One line of a playbook's list, taken through `pick: improvement`."""

    name: Text
    """The line as the sheet shows it."""
    effects: Effects = []
    """What taking it does. Left out, it is only ticked."""
    after: ImprovementKey | None = None
    """Another line that must be taken first."""
    needs: Needs = []
    """It cannot be taken unless these are met, such as enough coin for its `effects` to erase."""


class HxQuestion(Spec):
    """Something that sets one character apart in the go-round."""

    name: Text
    """The question."""
    hx: Int
    """The Hx that is told to whoever is named, or added to what they tell."""
    exactly: bool = False
    """When hearing: write this number, whatever was told."""
    several: bool = False
    """More than one character may be named."""
    tie: Name | None = None
    """The words of the tie to whoever is named, such as "fought beside me". Left out, the
    question gives them."""


class HxTurn(Spec):
    """One side of the go-round: what you tell the others, or how you adjust what you hear."""

    questions: dict[Key, HxQuestion] = {}
    """Each is answered by naming another character."""
    answer: Span = [0, 9]
    """How many of the questions to answer."""
    rest: Int = 0
    """For everyone not named."""
    rest_choices: dict[Key, HxQuestion] = {}
    """Lets the player choose `rest`."""


class HxSetup(Spec):
    """A playbook's part in the go-round."""

    tell: HxTurn = HxTurn()
    """What its player tells the others."""
    hear: HxTurn = HxTurn()
    """How its player changes what they are told."""
    fixed: Int | None = None
    """Skips the go-round: this is the Hx both ways with everyone."""


class FixedHighlights(Spec):
    """Highlights that a playbook sets for itself."""

    always: StatKey
    """The stat that is highlighted."""
    one_of: list[StatKey]
    """The player picks a second from these."""
    locked_until_hx: Int
    """They cannot be changed until the character's Hx with someone reaches this."""


class MoveGroup(Spec):
    """A further pick of moves, made on taking up a playbook. Improvements do not offer them."""

    name: Name
    """What they are, such as "Directives"."""
    text: Text = ""
    """Shown above them."""
    pick: Span = [1, 1]
    """How many to pick: a number, or [least, most]."""
    moves: Annotated[list[MoveKey], Field(min_length=1)]
    """The moves to choose from."""


class Playbook(Feature):
    """A kind of character. Sitch builds guided creation from it."""

    emblem: EmblemKey | None = None
    """Its picture: one of the keys in `rules/schema/faces.py`."""
    name_label: Name = "Name"
    """The label of the box for the character's name."""
    names: list[Name] = []
    """Names to suggest."""
    suggestions: dict[DetailKey, list[Name]] = {}
    """Words to suggest for each detail."""
    always: dict[DetailKey, Name] = {}
    """Words added to a detail, whatever was chosen."""
    stat_lines: list[dict[StatKey, Int]] = []
    """Sets of stats, of which the player picks one. A stat left out is 0."""
    stat_array: list[Int] = []
    """Numbers to share out among the stats. With neither this nor lines, stats are typed."""
    starting_moves: list[MoveKey] = []
    """The moves that it always has."""
    optional_moves: list[MoveKey] = []
    """The moves to choose from, in creation and with `pick: own-move`."""
    as_one: list[list[MoveKey]] = []
    """Sets of its moves that someone of another playbook takes together, as one pick."""
    choose_moves: Count = 0
    """How many of those are picked in creation."""
    move_groups: dict[Key, MoveGroup] = {}
    """Other lists of moves to choose from in creation, each with its own count."""
    special: MoveKey | None = None
    """A move that it always has, and that no other playbook can take."""
    suit: bool = False
    """The character builds the game's `suit` in creation."""
    kits: Annotated[list[KitKey], OneOrMore] = []
    """Kits that it starts with. Each that has groups is a step of creation."""
    starting_options: dict[KitKey, dict[Key, Annotated[list[Key], OneOrMore]]] = {}
    """By kit and group, the only options that creation offers for its first such kit."""
    starts_with: dict[TrackKey, Int] = {}
    """What its tracks stand at, at first."""
    effects: Effects = []
    """What happens on taking up the playbook, once its kits and moves are given."""
    gear: Text = ""
    """What the character owns at first, beyond kits."""
    prices: Prices | None = None
    """What this playbook's work earns, for the reference."""
    hx: HxSetup | None = None
    """Left out, the go-round asks for plain numbers."""
    highlights: FixedHighlights | None = None
    """Highlights that are set in creation, and locked."""
    abandoning: Effects = []
    """What abandoning a mission does. Left out, missions cannot be abandoned."""
    improvements: list[ImprovementKey] = []
    """Its list. Repeat a key for a line that can be taken twice."""
    later_improvements: list[ImprovementKey] = []
    """Its second list, which stays ticked after a change of playbook."""

    @property
    def own_moves(self) -> list[str]:
        return [*self.starting_moves, *self.optional_moves]

    @property
    def grouped_moves(self) -> list[str]:
        return [key for group in self.move_groups.values() for key in group.moves]


class Multiclass(Spec):
    """Gives each playbook a number, `KEY-level`. For a character of another playbook it counts
    from 1, starting at the level at which they took their first move of that one."""

    level: TrackKey
    """The track of a character's level. A move that marks it is refused while they have moves
    or spells still to pick."""
