"""What templates cannot work out for themselves."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from math import cos, radians, sin
from operator import attrgetter
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from markupsafe import Markup, escape

from rules.engine.questions import Option

T = TypeVar("T")


@lru_cache(maxsize=20_000)
def to(action: str, /, **args: object) -> str:
    """An action's address below a seat, for `data-do` and `data-ask`."""
    return f"{action}/?{urlencode(args)}" if args else f"{action}/"


def runs(items: Iterable[T], attribute: str) -> list[tuple[str, list[T]]]:
    """Group neighbours. Jinja's own `groupby` would sort them."""
    return [(key, list(run)) for key, run in groupby(items, attrgetter(attribute))]


def with_times(text: str) -> Markup:
    """Set clock times in the display face: the text face slashes its zeros."""
    return Markup(re.sub(r"\b\d{1,2}:00\b", r'<span class="time">\g<0></span>', str(escape(text))))


def are_short(options: Iterable[Option]) -> bool:
    """Would these read well side by side?"""
    return all(len(o.name) <= 26 and not (o.text or o.refusal) for o in options)


class Wedge(NamedTuple):
    number: int
    hour: int
    path: str
    x: float
    y: float


def _point(degrees: float, radius: float) -> tuple[float, float]:
    return round(radius * sin(radians(degrees)), 1), round(-radius * cos(radians(degrees)), 1)


def _wedge(number: int, start: int, end: int) -> Wedge:
    (x1, y1), (x2, y2) = _point(start * 30, 49), _point(end * 30, 49)
    path = f"M0 0L{x1:g} {y1:g}A49 49 0 0 1 {x2:g} {y2:g}Z"
    return Wedge(number, end, path, *_point((start + end) * 15, 36))


# Three quarters, then three twelfths, on a face 100 across.
_HOURS = (0, 3, 6, 9, 10, 11, 12)
WEDGES = [_wedge(n, _HOURS[n - 1], _HOURS[n]) for n in range(1, 7)]
