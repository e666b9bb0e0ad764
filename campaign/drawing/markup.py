"""What templates cannot work out for themselves."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby, pairwise
from math import cos, radians, sin
from operator import attrgetter
from typing import TypeVar
from urllib.parse import urlencode

from markupsafe import Markup, escape

from rules.engine.core.questions import Option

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


# Three quarters, then three twelfths.
_HOURS = (0, 3, 6, 9, 10, 11, 12)


def _point(hour: float, radius: float) -> tuple[float, float]:
    return round(radius * sin(radians(hour * 30)), 1), round(-radius * cos(radians(hour * 30)), 1)


@cache
def wedges(marked: int, large: bool, editable: bool) -> Markup:
    """The six segments of a countdown, on a face 100 across. Only a large one is tapped."""
    drawn = []
    for number, (start, end) in enumerate(pairwise(_HOURS), 1):
        attributes = "data-segment"
        if number <= marked:
            attributes += ' class="marked"'
        if large and editable:
            attributes += f' data-to="{number}"'
        hour = _hour(start, end) if large else ""
        drawn.append(f"<g {attributes}>{_wedge(start, end)}{hour}</g>")
    hub = 21 if large else 31
    return Markup(f'{"".join(drawn)}<circle r="{hub}"/>')


def _wedge(start: int, end: int) -> str:
    x1, y1 = _point(start, 49)
    x2, y2 = _point(end, 49)
    return f'<path d="M0 0L{x1:g} {y1:g}A49 49 0 0 1 {x2:g} {y2:g}Z"/>'


def _hour(start: int, end: int) -> str:
    x, y = _point((start + end) / 2, 36)
    return f'<text x="{x}" y="{y}">{end}</text>'
