"""Moves: what they ask, what they roll, and what each result does."""

import re
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.schema.base import (
    AnyCase,
    Conditions,
    Formula,
    Int,
    Key,
    KitKey,
    LadderKey,
    ListKey,
    MoveKey,
    Name,
    Needs,
    NumberKey,
    OneOrMore,
    RolledWith,
    SettingKey,
    Spec,
    TagOrWare,
    Tags,
    Text,
    TrackKey,
    refers_to,
)
from rules.schema.dice import Cap, WrittenDice
from rules.schema.effects import Effects
from rules.schema.features import Blank, Feature
from rules.typed import plain_signs

LOWEST, HIGHEST = -999, 999
_NEEDED_BY_KIND = {
    "approach": "approaches",
    "item": "list",
    "kit": "kit",
    "severity": "ladder",
    "wound": "ladder",
    "ventures": "kit",
    "tie": "relation",
}


class Requirement(Spec):
    """Something that a move or weapon needs, and what to say when it is missing."""

    when: Conditions
    """It is met while these all hold."""
    refusal: Text
    """What the player is told otherwise."""
    remedy: MoveKey | None = None
    """A move offered beside the refusal."""


class Input(Spec):
    """Something to say or pick first. Texts can quote the answer as `{key}`."""

    name: Name
    """Its label. The reference puts it in the answer's place, so name it as a thing."""
    kind: Annotated[
        Literal[
            "text",
            "number",
            "character",
            "anyone",
            "approach",
            "item",
            "kit",
            "severity",
            "wound",
            "ventures",
            "tie",
            "spell",
            "preparation",
        ],
        AnyCase,
    ] = "text"
    """A `character`, `anyone`, `tie` or `wound` sets the move's target. An `approach` picks the
    stat. `ventures` picks some of a `kit`'s options and a `list`'s items, for `pay_out`."""
    optional: bool = False
    """The move rolls in one tap without it."""
    includes_self: bool = False
    """Characters may pick themselves."""
    needs: Needs = []
    """What the character who is picked must meet."""
    otherwise: Name | None = None
    """Adds a last option that picks nothing, such as "Someone else"."""
    form: Annotated[Key, refers_to("form")] | None = None
    """For `anyone`: only those of this form, such as factions."""
    relation: Annotated[Key, refers_to("relation")] | None = None
    """For `tie`: the character picks one of their own ties of this relation."""
    min: Int = 0
    """For `number`: the lowest."""
    max: Int = 9
    """For `number`: the highest, at most 20 above `min`."""
    spends: TrackKey | None = None
    """The number is taken from this track."""
    approaches: dict[NumberKey, Text] = {}
    """For `approach`: each stat that may be rolled, with the words for going about it so."""
    kit: KitKey | None = None
    """For `kit`: the character picks one of theirs. For `ventures`: one of its options."""
    having: Tags = []
    """For `kit`: only those with at least one of these, each a tag or the key of an option."""
    limit: Formula | None = None
    """How many `ventures` may be picked, or how high a `number` may go."""
    list: ListKey | None = None
    """For `item` or `ventures`: the list whose items are offered."""
    tagged: TagOrWare | None = None
    """For an `item` of equipment: only those with this tag, or that are this ware."""
    ladder: LadderKey | None = None
    """For `severity` or `wound`: the ladder."""
    up_to: Key | None = None
    """The worst severity of wound that may be picked."""
    among: Annotated[Literal["prepared", "known", "ongoing"], AnyCase] = "prepared"
    """For `spell`: which of the character's spells it offers. The answer counts as its level."""
    highest: Int | None = None
    """For `spell`: the highest level that it offers."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        needed = _NEEDED_BY_KIND.get(self.kind)
        if needed and not getattr(self, needed):
            raise ValueError(f"a question of kind {self.kind} needs `{needed}`")
        if self.form and self.kind != "anyone":
            raise ValueError("`form` goes with a question of kind anyone")
        if self.relation and self.kind != "tie":
            raise ValueError("`relation` goes with a question of kind tie")
        if not 0 <= self.max - self.min <= 20:
            raise ValueError("`max` must be from 0 to 20 above `min`")
        return self


class ChoiceOption(Spec):
    """One thing that can be picked."""

    name: Text
    """The option as it is offered."""
    text: Text = ""
    """A note under it."""
    when: Conditions = []
    """It is offered only while these hold, and they are checked again after each other pick."""
    refused_when: Conditions = []
    """While these all hold, only the MC can allow it."""
    refusal: Text = "That would do nothing now."
    """What the player is told while `refused_when` holds."""
    needs_answer: Annotated[list[Key], OneOrMore] = []
    """Optional questions of the choice that must be answered if it is picked."""
    effects: Effects = []
    """What happens if it is picked."""
    otherwise: Effects = []
    """What happens if it is not picked."""


class Choice(Spec):
    """Something to pick or answer, left by `ask` or bought with hold."""

    name: Name
    """Its title. It may wait a while, so it should stand alone."""
    text: Text = ""
    """Shown above its options."""
    asks: dict[Key, Input] = {}
    """Questions that are put beside its options."""
    options: dict[Key, ChoiceOption] = {}
    """What can be picked."""
    effects: Effects = []
    """What happens whichever options are picked."""
    lasting: bool = False
    """It waits from one game session to the next, and is undone on its own."""

    @model_validator(mode="after")
    def _asks_what_options_need(self) -> Self:
        for option in self.options.values():
            for key in option.needs_answer:
                if key not in self.asks:
                    raise ValueError(f"`needs_answer` names “{key}”, which is not one of `asks`")
        return self


class Result(Spec):
    """One tier of a roll. Its key is the totals that it covers: `6-`, `7-9` or `10+`."""

    text: Text
    """What the table reads."""
    effects: Effects = []
    """What Sitch does. They are taken back if the roll moves to another tier."""
    starts_at: dict[SettingKey, Int] = {}
    """Where this tier starts instead, while a campaign setting is on."""
    grade: Annotated[Literal["miss", "weak", "strong"], AnyCase] | None = None
    """Its colour, and the events that it sets off. Left out, it comes from the order of tiers."""
    mc_moves: bool | None = None
    """Does the MC move on this miss? Left out, yes, unless it has effects or the roll is plain."""


def band(label: str) -> tuple[int, int]:
    """The totals that `6-`, `7-9` or `10+` covers."""
    found = re.fullmatch(r"([0-9]{1,2})(?:(\+)|(-)|-([0-9]{1,2}))?", label)
    if not found:
        raise ValueError(f"“{label}” is not a tier like 6-, 7-9 or 10+")
    number, or_more, or_less, up_to = found.groups()
    if or_more:
        return int(number), HIGHEST
    if or_less:
        return LOWEST, int(number)
    return int(number), int(up_to or number)


def _band_label(label: str) -> str:
    label = plain_signs(label).replace(" ", "")
    low, high = band(label)
    if low > high:
        raise ValueError(f"the tier {label} runs backwards")
    return label


def _cover_every_total(results: dict[str, Result]) -> dict[str, Result]:
    labels = sorted(results, key=band)
    for lower, upper in pairwise(labels):
        if band(lower)[1] >= band(upper)[0]:
            raise ValueError(f"the tiers {lower} and {upper} overlap")
        if band(lower)[1] + 1 < band(upper)[0]:
            raise ValueError(f"no tier covers {band(lower)[1] + 1}, between {lower} and {upper}")
    if labels and band(labels[0])[0] != LOWEST:
        raise ValueError(f"no tier covers totals below {labels[0]}")
    if labels and band(labels[-1])[1] != HIGHEST:
        raise ValueError(f"no tier covers totals above {labels[-1]}")
    return {label: results[label] for label in labels}


Results = Annotated[
    dict[Annotated[str, AfterValidator(_band_label)], Result], AfterValidator(_cover_every_total)
]


class Versus(Spec):
    """How a move differs when its target is a player's character."""

    roll: Formula | None = None
    """What is rolled instead."""
    results: Results = {}
    """The tiers that apply instead."""


class Lock(Spec):
    """Refuse the move while a list holds an item of this name."""

    list: ListKey
    """The list to look in."""
    name: Name
    """The item's name."""
    refusal: Text
    """What the player is told."""


class Move(Feature):
    """A roll, a button with effects, or only text and passive rules."""

    group: Name = "Playbook moves"
    """The heading that it stands under. Left out, a `common` move's is "Basic moves", and any
    other's has the game's word for a playbook."""
    tags: Annotated[list[Key], OneOrMore] = []
    """Words by which `to` and `cancels` can name several moves at once."""
    common: bool = False
    """Every character has it."""
    holder: Annotated[Literal["character", "table"], AnyCase] = "character"
    """Anyone can make a move of the table's. The table has it from the start if it is `common`."""
    requires: Annotated[list[MoveKey], OneOrMore] = []
    """Moves that must be taken before it, and are kept."""
    replaces: Annotated[list[MoveKey], OneOrMore] = []
    """Moves that must be taken before it, and are lost when it is taken."""
    by: Annotated[Literal["player", "mc", "rule"], AnyCase] = "player"
    """Who sets it off. The MC has an `mc` move on each character's row, or on the table's sheet
    if it is the table's and has no dice. A `rule` move is rolled only when an effect asks."""
    needs: Needs = []
    """It is refused, with the reason, unless these are met."""
    lock: Lock | None = None
    """It is refused while a list holds an item of some name."""
    asks: Annotated[dict[Key, Input], Field(max_length=6)] = {}
    """Questions that are put before the dice."""
    blanks: Annotated[dict[Key, Blank], Field(max_length=6)] = {}
    """What the player fills in on gaining the move. Use each key once in a game."""
    roll: RolledWith | None = None
    """What is added to the dice: a stat or other number, the key of one of `asks`, an expression,
    or 0. Left out, there are no dice."""
    dice: WrittenDice | None = None
    """What it throws in place of the game's dice, such as `d20`."""
    cap: Cap | None = None
    """The least and the most that it can add to its dice, in place of the game's."""
    plain: bool = False
    """As when a high roll is bad: no help applies, and only the bonuses and boosts whose `to`
    has this move's key."""
    assists: bool = False
    """It is made on someone else's roll."""
    effects: Effects = []
    """What happens on every use, before the result."""
    results: Results = {}
    """Its tiers, which must cover every total once."""
    advanced: Result | None = None
    """The 12+ result, once the move has been advanced."""
    advanced_from: Annotated[Int, Field(ge=2, le=99)] = 12
    """The total from which `advanced` applies."""
    advances: dict[MoveKey, Result] = {}
    """A 12+ result for each of some other moves, which whoever has this move gets on them."""
    versus: Versus | None = None
    """Another roll, or other tiers, against a player's character."""
    kits: list[KitKey] = []
    """Kits that come with it."""
    on_taking: Effects = []
    """What happens once, when a character gains the move."""
    relies_on: Annotated[list[KitKey], OneOrMore] = []
    """It needs one of these kits. A character who has none of them is given the first."""
    through: Annotated[Literal["gang", "vehicle"], AnyCase] | None = None
    """It is refused while all of the character's kits that act as this are out of action."""

    @model_validator(mode="after")
    def _rolls_for_results(self) -> Self:
        if self.roll is not None and not self.results:
            raise ValueError("a move with `roll` needs `results`")
        if self.results and self.roll is None:
            raise ValueError("a move with `results` needs `roll`")
        if (self.dice or self.cap) and self.roll is None:
            raise ValueError(f"a move with `{'dice' if self.dice else 'cap'}` needs `roll`")
        if "advanced_from" in self.model_fields_set and not self.advanced:
            raise ValueError("a move with `advanced_from` needs `advanced`")
        return self

    @property
    def is_the_mcs_for_the_table(self) -> bool:
        """No character makes it."""
        return self.is_the_tables and self.by == "mc" and not self.results

    @property
    def playable(self) -> bool:
        return bool(self.results or self.effects)
