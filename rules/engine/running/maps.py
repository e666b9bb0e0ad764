"""Maps: making them, and who is shown which."""

from rules.engine.core import questions
from rules.engine.core.questions import Answers, Question
from rules.engine.running import people
from rules.engine.state.events import Event
from rules.engine.state.pieces import Map, Pin, serial_of
from rules.engine.state.table import Table
from rules.engine.state.values import MC

# What a new map shows. A picture is laid to this width.
WIDTH, HEIGHT = 12_000, 8_000


def first_to_open(table: Table) -> Map | None:
    """The one that everyone was last brought to, or else the oldest.

    Hidden or not: an MC who hides it to draw secrets must not be turned to one that players see.
    """
    return min(table.all(Map), key=lambda each: (-each.called, serial_of(each.id)), default=None)


def on_screen(table: Table) -> Map | None:
    found = table.where(Map, lambda each: each.on_screen and not each.hidden)
    return found[-1] if found else None


def showing(table: Table, figure_id: str) -> list[Map]:
    """The maps of this place, and then those that it is pinned on."""
    pinned = {pin.owner for pin in table.where(Pin, lambda pin: pin.figure == figure_id)}
    found = table.where(Map, lambda each: each.place == figure_id or each.id in pinned)
    return sorted(found, key=lambda each: (each.place != figure_id, each.hidden))


def unused_name(table: Table) -> str:
    taken = {each.name for each in table.all(Map)}
    names = ["The map", *(f"Map {number}" for number in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


def question(table: Table, drawn: Map, *, is_mc: bool) -> Question:
    fields = [questions.name(value=drawn.name or unused_name(table))]
    if len(places := people.place_options(table)) > 1:
        hint = "A scene there offers this map."
        fields.append(questions.select("place", "A map of", places, drawn.place, hint=hint))
    if is_mc and not drawn.id:
        fields.append(questions.tick("hidden", "Keep it hidden for now"))
    return Question(f"Edit {drawn.name}" if drawn.id else "New map", fields)


def add(table: Table, drawn: Map) -> Map:
    table.add(drawn)
    new = "New map, hidden" if drawn.hidden else "New map"
    table.headline(Event.EDITED, f"{new}: {drawn.name}", drawn)
    return drawn


def write(table: Table, drawn: Map, answers: Answers, seen: Map) -> None:
    """`seen` is what the writer saw of it, which may lack its place."""
    if answers.text("name") != drawn.name:
        was_called, drawn.name = drawn.name, answers.text("name")
        table.headline(Event.EDITED, f"The map {was_called} is now called {drawn.name}", drawn)
    if "place" in answers.given and answers.text("place") != seen.place:
        drawn.place = answers.text("place")
        table.headline(Event.EDITED, f"Edited the map {drawn.name}", drawn)


def lay_picture(table: Table, drawn: Map, picture: str) -> None:
    if drawn.picture != picture:
        drawn.picture = picture
        told = "Put a picture under" if picture else "Removed the picture of"
        table.headline(Event.EDITED, f"{told} the map {drawn.name}", drawn)


def delete(table: Table, drawn: Map) -> None:
    table.headline(Event.EDITED, f"Deleted the map {drawn.name}", drawn)
    table.remove(drawn)


def show(table: Table, drawn: Map, shown: bool) -> None:
    if drawn.hidden != shown:
        return
    drawn.hidden = not shown
    if shown:
        table.headline(Event.EDITED, f"New map: {drawn.name}", drawn)
    else:
        drawn.on_screen = False
        table.headline(Event.EDITED, f"Hid the map {drawn.name}", drawn, to=MC)


def lock(table: Table, drawn: Map, locked: bool) -> None:
    if drawn.locked != locked:
        drawn.locked = locked
        verb = "Locked" if locked else "Unlocked"
        table.headline(Event.EDITED, f"{verb} the map {drawn.name}", drawn)


def put_on_screen(table: Table, drawn: Map, on: bool) -> None:
    """Whatever the table screen shows, everyone sees."""
    if on:
        show(table, drawn, True)
        _take_the_screen(table, drawn)
        table.headline(Event.EDITED, f"The table screen shows the map {drawn.name}", drawn)
    elif drawn.on_screen:
        drawn.on_screen = False
        table.headline(Event.EDITED, f"Took the map {drawn.name} off the table screen", drawn)


def call_everyone(table: Table, drawn: Map, view: list[int]) -> None:
    show(table, drawn, True)
    _take_the_screen(table, drawn)
    drawn.called, drawn.view = table.entry, view
    table.headline(Event.EDITED, f"Showed everyone the map {drawn.name}", drawn)


def _take_the_screen(table: Table, drawn: Map) -> None:
    for other in table.where(Map, lambda each: each.on_screen):
        other.on_screen = False
    drawn.on_screen = True
