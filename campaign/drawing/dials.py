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
        outline = f'd="{_wedge(start, end, 1 if large else 0)}"'
        drawn.append(
            f"<g {attributes}><path {outline}/>{hour}</g>"
            if large
            else f"<path {attributes} {outline}/>"
        )
    hub = 21 if large else 31
    return Markup(f'{"".join(drawn)}<circle r="{hub}"/>')


def _wedge(start: float, end: float, decimals: int) -> str:
    # An arc that ends where it starts is not drawn.
    end = min(end, start + 11.95)
    x1, y1 = _point(start, 49, decimals)
    x2, y2 = _point(end, 49, decimals)
    long_way = int(end - start > 6)
    return f"M0 0 {x1:g} {y1:g}A49 49 0 {long_way} 1 {x2:g} {y2:g}Z".replace(" -", "-")


def _hour(start: float, end: float) -> str:
    x, y = _point((start + end) / 2, 36)
    return f'<text x="{x}" y="{y}">{end}</text>'


def _point(hour: float, radius: float, decimals: int = 1) -> tuple[float, float]:
    angle = radians(hour * 30)
    return round(radius * sin(angle), decimals), round(-radius * cos(angle), decimals)
