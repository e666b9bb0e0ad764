"""Playbooks: what a character starts with, and how they grow."""

from typing import Annotated

from rules.schema.base import (
    Count,
    DetailKey,
    ImprovementKey,
    Int,
    Key,
    KitKey,
    MoveKey,
    Name,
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
    name: Text
    effects: Effects = []
    after: ImprovementKey | None = None
    """Another line that must be taken first."""


class HxQuestion(Spec):
    name: Text
    hx: Int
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
    answer: Span = [0, 9]
    """How many of the questions to answer."""
    rest: Int = 0
    """For everyone not named."""
    rest_choices: dict[Key, HxQuestion] = {}
    """Lets the player choose `rest`."""


class HxSetup(Spec):
    tell: HxTurn = HxTurn()
    hear: HxTurn = HxTurn()
    fixed: Int | None = None
    """Skips the go-round: this is the Hx both ways with everyone."""


class FixedHighlights(Spec):
    always: StatKey
    one_of: list[StatKey]
    locked_until_hx: Int


class Playbook(Feature):
    emblem: EmblemKey | None = None
    name_label: Name = "Name"
    names: list[Name] = []
    suggestions: dict[DetailKey, list[Name]] = {}
    always: dict[DetailKey, Name] = {}
    """Words added to a detail, whatever was chosen."""
    stat_lines: list[dict[StatKey, Int]] = []
    stat_array: list[Int] = []
    """Numbers to share out among the stats. With neither this nor lines, stats are typed."""
    starting_moves: list[MoveKey] = []
    optional_moves: list[MoveKey] = []
    choose_moves: Count = 0
    special: MoveKey | None = None
    suit: bool = False
    kits: Annotated[list[KitKey], OneOrMore] = []
    starts_with: dict[TrackKey, Int] = {}
    effects: Effects = []
    """What happens on taking up the playbook, once its kits and moves are given."""
    gear: Text = ""
    """What the character owns at first, beyond kits."""
    prices: Prices | None = None
    """What this playbook's work earns, for the reference."""
    hx: HxSetup | None = None
    """Left out, the go-round asks for plain numbers."""
    highlights: FixedHighlights | None = None
    abandoning: Effects = []
    """What abandoning a mission does. Left out, missions cannot be abandoned."""
    improvements: list[ImprovementKey] = []
    later_improvements: list[ImprovementKey] = []
