"""A sheet's own numbers: stats, the numbers that are derived from them, and lookups."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.schema.base import Conditions, Formula, Int, Large, Name, NumberKey
from rules.schema.parts import Described
from rules.typed import folded, plain_figure, signed

# How far a stat may go either way, unless its pack says.
USUAL_REACH = 9
# Where an improvement stops, unless it or the stat says.
USUAL_CAP = 3

Lookup = Annotated[dict[Large, Large], Field(min_length=1)]


class _Shown(Described):
    signed: bool = False
    """Shown as +1, not 1."""

    def figure(self, value: int) -> str:
        return signed(value) if self.signed else plain_figure(value)


class Stat(_Shown):
    """A number that the player sets in creation, and rolls."""

    signed: bool = True
    """Shown as +1, not 1."""
    min: Int = -USUAL_REACH
    """The lowest that it can be set or lowered to."""
    max: Int = USUAL_REACH
    """The highest that it can be set or raised to. If it is given, improvements stop here."""
    rolls: NumberKey | None = None
    """Another number, such as a score's modifier, that is added whenever this stat is rolled."""
    group: Name | None = None
    """A heading on the sheet, for a second set of stats such as standings with factions."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min >= self.max:
            raise ValueError(f"`min` is {self.min}, so `max` must be above that")
        return self

    @property
    def has_a_range(self) -> bool:
        return bool({"min", "max"} & self.model_fields_set)

    @property
    def cap(self) -> int:
        return self.max if "max" in self.model_fields_set else USUAL_CAP

    def within(self, value: int) -> int:
        """What a stored value counts as. A pack may have narrowed the range since it was set."""
        return max(self.min, min(value, self.max)) if self.has_a_range else value


def _always_or_never(value: Any) -> Any:
    words = {"true": [], "yes": [], "false": ["0"], "no": ["0"]}
    return words.get(folded(str(value)), value)


class Derived(_Shown):
    """A number that is worked out from others. Nobody sets it, though `adjusts` can change it."""

    value: Formula = 0
    """An expression, such as `base-hp + constitution`. Left out, only `adjusts` add to it."""
    shown: Annotated[
        Conditions,
        BeforeValidator(_always_or_never, json_schema_input_type=bool | str | list[str]),
    ] = []
    """Whether the sheet shows it: true, false, or conditions. A stat's `rolls` shows with it."""
