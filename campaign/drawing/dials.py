"""The face of a countdown, as SVG 100 across."""

from functools import cache
from itertools import pairwise
from math import cos, radians, sin

from markupsafe import Markup

# One that tells the time has three quarters, and then three twelfths.
_HOURS = (0, 3, 6, 9, 10, 11, 12)


@cache
def wedges(marked: int, length: int, tells_time: bool, large: bool, editable: bool) -> Markup:
    """Only a large one is tapped, and only its hours are numbered."""
    edges = _HOURS if tells_time else [12 * n / max(length, 1) for n in range(length + 1)]
    drawn = []
    for number, (start, end) in enumerate(pairwise(edges), 1):
        attributes = "data-segment"
        if number <= marked:
            attributes += ' class="marked"'
        if large and editable:
            attributes += f' data-to="{number}"'
        hour = _hour(start, end) if large and tells_time else ""
        drawn.append(f"<g {attributes}>{_wedge(start, end)}{hour}</g>")
    hub = 21 if large else 31
    return Markup(f'{"".join(drawn)}<circle r="{hub}"/>')


def _wedge(start: float, end: float) -> str:
    # An arc that ends where it starts is not drawn.
    end = min(end, start + 11.99)
    x1, y1 = _point(start, 49)
    x2, y2 = _point(end, 49)
    long_way = int(end - start > 6)
    return f'<path d="M0 0L{x1:g} {y1:g}A49 49 0 {long_way} 1 {x2:g} {y2:g}Z"/>'


def _hour(start: float, end: float) -> str:
    x, y = _point((start + end) / 2, 36)
    return f'<text x="{x}" y="{y}">{end}</text>'


def _point(hour: float, radius: float) -> tuple[float, float]:
    angle = radians(hour * 30)
    return round(radius * sin(angle), 1), round(-radius * cos(angle), 1)
