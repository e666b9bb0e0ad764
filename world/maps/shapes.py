"""What a stroke is, whether it comes from a page or from a file."""

from itertools import accumulate
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from rules.engine.state.values import MAP_REACH
from rules.typed import one_line

# static/js/maps/tools.js starts a new stroke before this.
MOST_POINTS = 1000
LABEL_LIMIT = 80
# About what a row and its indexes take, beside its texts.
_OVERHEAD = 100

Ink = Literal["black", "red", "blue", "green", "white"]
Key = Annotated[str, Field(pattern=r"^[a-z0-9]{1,24}$")]


def _within_reach(points: str) -> str:
    numbers = [int(number) for number in points.split()]
    if len(numbers) > 2 * MOST_POINTS:
        raise ValueError(f"a stroke has at most {MOST_POINTS:,} points")
    reached = [*accumulate(numbers[::2]), *accumulate(numbers[1::2])]
    if max(map(abs, reached)) > MAP_REACH:
        raise ValueError("it runs off the edge of the map")
    return points


_PAIR = r"-?[0-9]{1,6} -?[0-9]{1,6}"
# "x y" of the first, and then how far each is from the one before.
Points = Annotated[
    str,
    Field(pattern=rf"^{_PAIR}( {_PAIR})*$", max_length=16 * MOST_POINTS),
    AfterValidator(_within_reach),
]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # Made up by the page that drew it, so that it lands once however often it is sent.
    key: Key
    shape: Literal["line", "area", "label"] = "line"
    ink: Ink = "black"
    # A line's width or a label's height, in the map's units.
    size: Annotated[int, Field(ge=1, le=5000)]
    points: Points
    # From a pen: a digit for each point.
    pressures: Annotated[str, Field(pattern=r"^[0-9]*$", max_length=MOST_POINTS)] = ""
    text: Annotated[str, Field(max_length=LABEL_LIMIT), AfterValidator(one_line)] = ""

    @model_validator(mode="after")
    def _only_a_label_has_words(self) -> Self:
        if bool(self.text) != (self.shape == "label"):
            raise ValueError("a label needs words, and nothing else has any")
        return self


def weight_of(points: str, pressures: str, text: str) -> int:
    return _OVERHEAD + len(points) + len(pressures) + len(text)
