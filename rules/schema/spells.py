"""Spells, and the ways of preparing and casting them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.schema.base import (
    AnyCase,
    Count,
    Formula,
    MoveKey,
    MovesOrTags,
    Name,
    OneOrMore,
    SpellKey,
)
from rules.schema.effects import Effects
from rules.schema.features import Feature
from rules.schema.parts import Described

_Ending = Annotated[Literal["ended", "casting", "preparing", "recast"], AnyCase]
_OF_EVERY_SPELL = {"name", "text", "level", "aimed", "effects", "ongoing", "until"}


class Spell(Feature):
    """Its passive rules apply to its caster while it lasts, once for each casting."""

    level: Annotated[Count, Field(le=9)] = 0
    """What it costs to prepare, up to 9. At 0 it is always prepared."""
    aimed: Annotated[Literal["ally", "foe"], AnyCase] | None = None
    """Its button asks at whom, and offers these first."""
    effects: Effects = []
    """What casting it does."""
    ongoing: bool = False
    """It stays on the sheet until it is ended, and is one of a question's `ongoing` spells."""
    until: Annotated[list[_Ending], OneOrMore] = []
    """It stays on the sheet until any spell's `casting`, the next `preparing`, or it is `recast`.
    Each can also be ended by hand, which is all that `ended` allows."""
    forbids: MovesOrTags = []
    """Its caster cannot make these moves while it lasts."""
    ends: Effects = []
    """What happens when it ends, once for each target."""

    @property
    def lasts(self) -> bool:
        return self.ongoing or bool(self.until)

    @model_validator(mode="after")
    def _lasts_if_it_must(self) -> Self:
        if not self.lasts and (idle := sorted(self.model_fields_set - _OF_EVERY_SPELL)):
            raise ValueError(f"`{idle[0]}` needs a spell that lasts: add `ongoing` or `until`")
        return self


class Casting(Described):
    """A list of spells, and the two moves that use it. Whoever has `cast_with` has the list."""

    spells: list[SpellKey]
    """The spells on the list."""
    cast_with: MoveKey
    """A move with a question of kind spell, and a `cast` effect."""
    prepared_with: MoveKey
    """A move with a question of kind preparation."""
    limit: Formula
    """How many levels of spells can be prepared at once."""
    highest: Formula | None = None
    """No spell above this level can be prepared."""
    book: Name | None = None
    """What holds the spells that are known, such as Spellbook. With one, spells above level 0
    come only from `learns`. Left out, the whole list is known."""
    free: Name = "Cantrip"
    """What a spell of level 0 is called."""
