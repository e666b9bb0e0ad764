"""Where the graph of ties puts things: someone in the middle, and others in a ring around them.

It draws only as many as can be read, with no words on top of each other. Text is measured by its
letters, a little generously, since the server has no font.
"""

import math
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

RADIUS = 26
LINE = 16
_LETTER, _NAME_LETTER, _NAME_HEIGHT = 6.7, 8.2, 20
# The room for a struck eye before a secret.
EYE = 17
_NAME_LETTERS = 13
# How many lines a label may have: fewer, before anyone is left out.
_LINES = (4, 2)
# How far along its edge a label may stand, best first.
_ALONG = (0.55, 0.62, 0.47, 0.69, 0.39)


class Shape(NamedTuple):
    name: str
    width: int
    height: int
    most: int
    # How much of each half circle is used. A level spoke is short on a phone.
    spread: float
    # How many letters to a line a label tries, in turn.
    wraps: tuple[int, ...]


NARROW = Shape("narrow", 360, 520, 8, 0.75, (20, 15, 11))
WIDE = Shape("wide", 680, 520, 14, 1, (28, 20, 15))


class Point(NamedTuple):
    x: float
    y: float

    def toward(self, other: "Point", part: float) -> "Point":
        return Point(*(round(a + (b - a) * part, 1) for a, b in zip(self, other, strict=True)))


_NOWHERE = Point(0, 0)


class Box(NamedTuple):
    middle: Point
    width: float
    height: float

    def meets(self, other: "Box") -> bool:
        return (
            abs(self.middle.x - other.middle.x) < (self.width + other.width) / 2
            and abs(self.middle.y - other.middle.y) < (self.height + other.height) / 2
        )


class Words(NamedTuple):
    text: str
    secret: bool = False


class Label(NamedTuple):
    box: Box
    # Each with whether the eye stands before it, as before a secret's first line.
    lines: list[tuple[Words, bool]]


@dataclass
class Edge:
    """It points from the first of its ends to the second."""

    ends: tuple[str, str]
    words: list[Words]
    tone: str = ""
    has_arrow: bool = False
    start: Point = _NOWHERE
    end: Point = _NOWHERE
    label: Label | None = None

    @cached_property
    def dots(self) -> list[Box]:
        """Its line, for finding what it crosses."""
        return [Box(self.start.toward(self.end, n / 16), 4, 4) for n in range(17)]

    @property
    def line(self) -> str:
        return f"M{self.start.x} {self.start.y} {self.end.x} {self.end.y}"

    @property
    def arrow(self) -> str:
        """Its head, as a path. Safari's markers cannot take the colour of their line."""
        base = self.end.toward(self.start, 11 / math.dist(self.start, self.end))
        x, y = (self.end.y - base.y) * 0.45, (base.x - self.end.x) * 0.45
        corners = [self.end, (base.x + x, base.y + y), (base.x - x, base.y - y)]
        return "M" + " ".join(f"{number:.1f}" for corner in corners for number in corner) + "z"


class Node(NamedTuple):
    key: str
    at: Point
    name: str
    name_box: Box

    @property
    def boxes(self) -> list[Box]:
        return [Box(self.at, 2 * RADIUS, 2 * RADIUS), self.name_box]


class Star(NamedTuple):
    shape: Shape
    # The middle one is first.
    nodes: list[Node]
    edges: list[Edge]


def arrange(
    shape: Shape, names: dict[str, str], spokes: Sequence[Edge], rim: Sequence[Edge]
) -> Star:
    """`names` has everyone by key, the middle one first. The last `spokes` are left out first.

    Edges of the `rim` join others to each other, and are drawn where there is room.
    """
    middle = next(iter(names))
    for count in range(min(len(spokes), shape.most), -1, -1):
        kept = spokes[:count]
        near = [next(end for end in edge.ends if end != middle) for edge in kept]
        rooms = range(shape.most - count if count == len(spokes) else 0, -1, -1)
        for lines, room in product(_LINES, rooms):
            ring, joins = _ring(near, rim, room, known={middle, *_ends(spokes)})
            is_full = len(ring) == count + room
            if is_full and (star := _drawn(shape, names, ring, kept, joins, lines)):
                return star
    raise AssertionError("someone alone always fits")


def _ends(edges: Sequence[Edge]) -> Iterator[str]:
    return (end for edge in edges for end in edge.ends)


def _ring(
    near: list[str], rim: Sequence[Edge], room: int, known: set[str]
) -> tuple[list[str], list[Edge]]:
    """Those who are tied stand side by side. Up to `room` join who are tied only to one of them."""
    chains = {key: [key] for key in near}
    joins = []
    for edge in sorted(rim, key=lambda edge: not set(edge.ends) <= set(near)):
        far = [end for end in edge.ends if end not in near]
        if len(far) > 1 or (far and (far[0] in known or far[0] in chains or not room)):
            continue
        one, two = edge.ends
        left, right = chains.get(one, [one]), chains.get(two, [two])
        if left is right or one not in (left[0], left[-1]) or two not in (right[0], right[-1]):
            continue
        joined = left[:: 1 if left[-1] == one else -1] + right[:: 1 if right[0] == two else -1]
        chains |= dict.fromkeys(joined, joined)
        joins.append(edge)
        room -= len(far)
    return list(dict.fromkeys(key for each in near for key in chains[each])), joins


def _drawn(
    shape: Shape,
    names: dict[str, str],
    ring: list[str],
    spokes: Sequence[Edge],
    rim: list[Edge],
    lines: int,
) -> Star | None:
    places = [Point(shape.width / 2, shape.height / 2), *_around(shape, len(ring))]
    nodes = [
        _node(shape, key, names[key], at)
        for key, at in zip([next(iter(names)), *ring], places, strict=True)
    ]
    taken: list[Box] = []
    for node in nodes:
        if any(box.meets(other) for box in node.boxes for other in taken):
            return None
        taken += node.boxes
    at = {node.key: node for node in nodes}
    near = set(_ends(spokes))
    # An edge between two who each have a spoke can be done without.
    spare = [_between(edge, at) for edge in rim if set(edge.ends) <= near]
    edges = [_between(edge, at) for edge in spokes]
    edges += [_between(edge, at) for edge in rim if not set(edge.ends) <= near]

    def is_placed(edge: Edge) -> bool:
        own = [box for node in nodes if node.key in edge.ends for box in node.boxes]
        is_spoke = nodes[0].key in edge.ends
        if not is_spoke and any(d.meets(box) for box in taken if box not in own for d in edge.dots):
            return False
        edge.label = _label(shape, edge, edge.ends[1] == nodes[0].key, taken, edges, lines)
        taken.extend([edge.label.box] if edge.label else [])
        return bool(edge.label)

    if not all(map(is_placed, edges)):
        return None
    # Each has to keep clear of those before it.
    edges += filter(is_placed, spare)
    return Star(shape, nodes, edges)


def _around(shape: Shape, count: int) -> Iterator[Point]:
    """Clockwise, half above and half below, each half stretched into the corners."""
    across, down = shape.width / 2 - 46, shape.height / 2 - RADIUS - _NAME_HEIGHT - 4
    for side, many in ((1, (count + 1) // 2), (-1, count // 2)):
        angles = [((n + 0.5) / many - 0.5) * math.pi * shape.spread for n in range(many)]
        widest = max(0.5, *map(math.sin, angles), 0)
        for angle in angles:
            # One alone leans, to keep its spoke off the name in the middle.
            x = math.sin(angle) / widest * min(1, 0.4 * many) if many > 1 else 0.5
            y = math.cos(angle) ** 0.75
            yield Point(
                round(shape.width / 2 + side * across * x, 1),
                round(shape.height / 2 - side * down * y, 1),
            )


def _node(shape: Shape, key: str, name: str, at: Point) -> Node:
    name = _clipped(name, _NAME_LETTERS + 9 * (shape is WIDE))
    width = _letters(name) * _NAME_LETTER
    x = min(max(at.x, width / 2), shape.width - width / 2)
    y = at.y + (RADIUS + _NAME_HEIGHT / 2) * (-1 if at.y < shape.height / 2 else 1)
    return Node(key, at, name, Box(Point(round(x, 1), y), width, _NAME_HEIGHT - 1))


def _between(edge: Edge, at: dict[str, Node]) -> Edge:
    one, two = (at[end] for end in edge.ends)
    return replace(edge, start=_clear_of(one, two.at), end=_clear_of(two, one.at))


def _clear_of(node: Node, far: Point) -> Point:
    """Where an edge leaves someone: at their ring, or past their name if that is in its way."""
    length = math.dist(node.at, far)
    points = [node.at.toward(far, step / length) for step in range(RADIUS + 2, 3 * RADIUS, 3)]
    covered = [point for point in points if Box(point, 4, 4).meets(node.name_box)]
    return covered[-1] if covered else points[0]


def _label(
    shape: Shape, edge: Edge, is_inward: bool, taken: list[Box], edges: list[Edge], most_lines: int
) -> Label | None:
    """The first place that is free, and hides no other edge and no arrow."""
    start, end = (edge.end, edge.start) if is_inward else (edge.start, edge.end)
    dots = [dot for other in edges if other is not edge for dot in other.dots]
    dots += [Box(edge.end, 8, 8)] if edge.has_arrow else []
    # When room is short, the first to be placed must leave some for the rest.
    wraps = shape.wraps if most_lines == _LINES[0] else shape.wraps[1:]
    for wrap, part in product(wraps, _ALONG):
        lines = _wrapped(edge.words, wrap, most_lines)
        width = max(width_of(words.text) + EYE * has_eye for words, has_eye in lines)
        box = Box(start.toward(end, part), width + 6, len(lines) * LINE + 4)
        is_inside = width / 2 <= box.middle.x <= shape.width - width / 2
        if is_inside and not any(map(box.meets, taken)) and not any(map(box.meets, dots)):
            return Label(box, lines)
    return None


def _wrapped(parts: list[Words], wrap: int, most: int) -> list[tuple[Words, bool]]:
    """Only the first part is ever cut. The others are there whole, or not at all."""
    lines: list[tuple[Words, bool]] = []
    for part in parts:
        texts = textwrap.wrap(part.text, _fitting(part.text, wrap))
        more = [(Words(text, part.secret), part.secret and not n) for n, text in enumerate(texts)]
        if len(lines) + len(more) > most:
            *kept, (last, has_eye) = lines or more[:most]
            return [*kept, (last._replace(text=f"{last.text} …"), has_eye)]
        lines += more
    return lines or [(Words(""), False)]


def width_of(text: str) -> float:
    return _letters(text) * _LETTER


def _letters(text: str) -> float:
    """How many ordinary letters it is as wide as."""
    return sum(
        2
        if unicodedata.east_asian_width(sign) in "WF"
        else 1.35
        if sign in "mw" or sign.isupper()
        else 1
        for sign in text
    )


def _fitting(text: str, letters: int) -> int:
    return max(1, round(letters * len(text) / max(1, _letters(text.lower()))))


def _clipped(text: str, letters: int) -> str:
    most = min(_fitting(text, letters + 1), letters)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
