"""Pins: the campaign's own figures on a map, and where each stands in words."""

from math import atan2, cos, dist, pi, sin

from rules.engine.core import questions
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.figures import forms
from rules.engine.running import maps, people
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Figure, Map, Pin, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MAP_REACH
from rules.searching import fold

# Clockwise, as a map's y runs downward.
COMPASS = (
    *("east", "south-east", "south", "south-west"),
    *("west", "north-west", "north", "north-east"),
)
# How far apart two pins stand when one is put beside the other.
STEP = 1200
_NEAR = 3 * STEP


def figures(table: Table) -> list[Figure]:
    """Whatever can be pinned: characters first, and then the rest by name."""
    threats = table.where(Threat, lambda each: not each.archived)
    sheets = table.where(Character, lambda sheet: not sheet.step)
    return [*sheets, *sorted(threats, key=lambda each: fold(each.name))]


def standing(table: Table, drawn: Map) -> list[tuple[Pin, Figure]]:
    """The pin of someone who is archived waits for their return."""
    found = [(pin, table.get(Figure, pin.figure)) for pin in table.of(Pin, drawn.id)]
    return [(pin, it) for pin, it in found if not (isinstance(it, Threat) and it.archived)]


def question(table: Table, *, is_mc: bool) -> Question:
    options = [Option(each.id, _offered_as(table, each)) for each in figures(table)]
    fields = [
        questions.select("figure", "Who or what", [Option("", "Somewhere new"), *options]),
        questions.text("line", "Or a new place", most=1500, hint="Its name is enough."),
    ]
    if is_mc:
        fields.append(questions.tick("hidden", "Only I see this pin"))
    return Question("Add a pin", fields)


def _offered_as(table: Table, figure: Figure) -> str:
    if not isinstance(figure, Threat):
        return figure.name
    is_place = forms.listed_as(table.rules, figure) == "place"
    facts = ["place"] * is_place + ["hidden"] * (not figure.is_known)
    return f"{figure.name} ({', '.join(facts)})" if facts else figure.name


def called(table: Table, name: str) -> Figure | None:
    return next((each for each in figures(table) if fold(each.name) == fold(name)), None)


def place(table: Table, drawn: Map, figure: Figure, x: int, y: int, *, hidden: bool) -> None:
    """Someone who is on the map already moves. Whoever is known can have a secret pin as well."""
    is_known = not isinstance(figure, Threat) or figure.is_known
    theirs = [pin for pin in table.of(Pin, drawn.id) if pin.figure == figure.id]
    for pin in sorted(theirs, key=lambda each: each.hidden != hidden):
        if pin.hidden == hidden or not is_known:
            move(table, pin, x, y)
            return
    pin = Pin(owner=drawn.id, figure=figure.id, x=_within(x), y=_within(y), hidden=hidden)
    _tell(table, table.add(pin), "Pinned {} on {}")


def move(table: Table, pin: Pin, x: int, y: int) -> None:
    if (pin.x, pin.y) != (_within(x), _within(y)):
        pin.x, pin.y = _within(x), _within(y)
        _tell(table, pin, "Moved {} on {}")


def hide(table: Table, pin: Pin, hidden: bool) -> None:
    if pin.hidden == hidden:
        return
    for twin in table.of(Pin, pin.owner):
        if (twin.figure, twin.hidden) == (pin.figure, hidden):
            table.remove(twin)
    pin.hidden = hidden
    _tell(table, pin, "Hid the pin of {} on {}" if hidden else "Pinned {} on {}")


def remove(table: Table, pin: Pin) -> None:
    _tell(table, pin, "Took {} off {}")
    table.remove(pin)


def _tell(table: Table, pin: Pin, wording: str) -> None:
    names = table.get(Figure, pin.figure).name, table.get(Map, pin.owner).name
    table.headline(Event.EDITED, wording.format(*names), pin, pin.owner, pin.figure)


def _within(coordinate: int) -> int:
    return max(-MAP_REACH, min(coordinate, MAP_REACH))


def whereabouts(pin: Pin, others: list[tuple[Pin, Figure]]) -> str:
    """Such as "In the north-east, west of Toll gate"."""
    spot, middle = (pin.x, pin.y), (maps.WIDTH // 2, maps.HEIGHT // 2)
    region = "middle" if dist(spot, middle) < STEP else _direction(middle, spot)
    near = [(dist(spot, (p.x, p.y)), n) for n, (p, _) in enumerate(others) if p.id != pin.id]
    if not near or min(near)[0] > _NEAR:
        return f"In the {region}"
    distance, nearest = min(near)
    other, figure = others[nearest]
    side = "at" if distance < STEP / 4 else f"{_direction((other.x, other.y), spot)} of"
    return f"In the {region}, {side} {figure.name}"


def _direction(start: tuple[int, int], end: tuple[int, int]) -> str:
    angle = atan2(end[1] - start[1], end[0] - start[0])
    return COMPASS[round(angle / (pi / 4)) % len(COMPASS)]


def moving(table: Table, pin: Pin) -> Question:
    """For those who cannot drag it."""
    others = [pair for pair in standing(table, table.get(Map, pin.owner)) if pair[0].id != pin.id]
    starts = [Option(pin.id, "Where it is now"), *(Option(p.id, it.name) for p, it in others)]
    sides = [Option(side, side.capitalize()) for side in COMPASS[6:] + COMPASS[:6]]
    fields = [
        questions.select("side", "A step to the", sides),
        questions.select("of", "Of", starts),
    ]
    name = table.get(Figure, pin.figure).name
    return Question(f"Move {name}", fields, text=f"{whereabouts(pin, others)}.")


def step(table: Table, pin: Pin, answers: Answers) -> None:
    start, angle = table.get(Pin, answers.text("of")), COMPASS.index(answers.text("side")) * pi / 4
    move(table, pin, start.x + round(STEP * cos(angle)), start.y + round(STEP * sin(angle)))


def new_place(table: Table, typed: people.Typed, author: str) -> Figure:
    """`author` is a player's seat, or empty for the MC."""
    if author and (typed.hidden or typed.secret):
        raise Refusal("mc-only", f"Only the {table.rules.words.mc} can add a secret here.")
    found = people.called(table, typed.name, "place", is_mc=not author)
    return found or people.add(table, typed, "place", author)
