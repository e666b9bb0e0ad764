"""The dice that a roll throws, and what can change a roll besides adding to it."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.schema.base import AnyCase, Int, Spec


class Dice(Spec):
    """The dice of a roll. They may be written like `2d10`."""

    count: Annotated[Int, Field(ge=1, le=6)] = 2
    """How many are added up."""
    sides: Annotated[Int, Field(ge=2, le=20)] = 6
    """How many sides each has."""

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


def _dice(value: object) -> object:
    if not isinstance(value, str):
        return value
    if found := re.fullmatch(r"([0-9]{0,3}) ?d ?([0-9]{1,3})", value.strip().lower()):
        return {"count": found[1] or 1, "sides": found[2]}
    raise ValueError(f"“{value}” is not dice like 2d6 or d20")


def _cap(value: list[int]) -> list[int]:
    if len(value) != 2 or not value[0] <= 0 <= value[1]:
        raise ValueError("give the least and the most that a roll can add, such as [-3, 4]")
    return value


WrittenDice = Annotated[Dice, BeforeValidator(_dice, json_schema_input_type=Dice | str)]


def _not_zero(tiers: int) -> int:
    if not tiers:
        raise ValueError("a shift of 0 would do nothing")
    return tiers


Cap = Annotated[list[Int], AfterValidator(_cap)]
Edge = Annotated[Literal["advantage", "disadvantage"], AnyCase]
_Total = Annotated[Int, Field(ge=-99, le=199)]
_TWISTS = ("grants", "becomes", "at_least", "at_most", "shift")


class Twist(Spec):
    """What a bonus or a boost may do besides adding. With any of these, `add` starts at 0."""

    grants: Edge | None = None
    """One more die is thrown, and the worst or the best is dropped."""
    becomes: _Total | None = None
    """The total becomes this."""
    at_least: _Total | None = None
    """A lower total is raised to this."""
    at_most: _Total | None = None
    """A higher total is lowered to this."""
    shift: Annotated[Int, Field(ge=-2, le=2), AfterValidator(_not_zero)] | None = None
    """The result moves up this many tiers, or down, whatever the total."""

    @model_validator(mode="before")
    @classmethod
    def _adds_nothing(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        named = [name for name in _TWISTS if given.get(name) is not None]
        others = [name for name in ("add", "at_least", "at_most") if name in given]
        if "becomes" in named and others:
            raise ValueError(f"`becomes` sets the total, so `{others[0]}` would do nothing")
        return {"add": 0, **given} if named else given

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise ValueError("`at_least` is above `at_most`")
        return self

    @property
    def only_adds(self) -> bool:
        return all(getattr(self, name) is None for name in _TWISTS)
