"""One entry, as a seat reads it."""

from typing import NamedTuple

from markupsafe import Markup

from campaign.drawing import faces
from campaign.drawing.markup import with_times
from campaign.drawing.panels import template
from campaign.drawing.viewing import View
from campaign.log import results
from campaign.models import Entry, Role
from campaign.talk import names, threads
from campaign.texts.markdown import as_html, as_phrases
from rules.engine.state.events import Event, Weight
from rules.engine.state.pieces import Figure
from rules.engine.state.values import seats_in

# An entry keeps this many of the ways that it has been drawn.
_KEPT = 16


class _Look(NamedTuple):
    """All that an entry's HTML depends on, besides the entry."""

    kind: str
    lines: tuple[str, ...]
    face: faces.Drawn | None
    known: names.Names | None
    readers: str
    own: bool
    buttons: tuple[str, ...]


def drawn(entry: Entry, view: View, known: names.Names | None = None) -> Markup:
    """Whoever draws many passes `known`. Every tap redraws the log, so its HTML is kept."""
    look = _look(entry, view, known)
    kept: dict[_Look, Markup] = vars(entry).setdefault("drawn", {})
    if (html := kept.get(look)) is None:
        if len(kept) >= _KEPT:
            kept.clear()
        html = kept[look] = _html(entry, look)
    return html


def _look(entry: Entry, view: View, known: names.Names | None) -> _Look:
    seat = view.seat
    seen = [line for line in entry.lines if seat.sees(line["audience"])]
    kind = _kind(entry, [entry.event, *(line["event"] for line in seen)])
    stands_out = kind != "bookkeeping"
    return _Look(
        kind,
        tuple(line["text"] for line in seen),
        _face(entry, view) if stands_out and kind != "narration" else None,
        (known or names.known_to(view)) if stands_out else None,
        threads.members(view.snapshot, seat, entry.audience) if entry.audience else "",
        entry.seat == seat.key,
        _buttons(entry, view),
    )


def _kind(entry: Entry, events: list[str]) -> str:
    if entry.is_talk:
        return "narration" if entry.event == Event.NARRATED else "talk"
    if entry.roll:
        return "throw"
    weight = Weight.BOOKKEEPING if entry.undone else max(Event(each).weight for each in events)
    return {Weight.STORY: "story", Weight.ROLL: "news"}.get(weight, "bookkeeping")


def _face(entry: Entry, view: View) -> faces.Drawn | None:
    found = (view.table.find(Figure, subject) for subject in entry.about)
    return next((faces.face_of(view, figure) for figure in found if figure), None)


def _buttons(entry: Entry, view: View) -> tuple[str, ...]:
    seat = view.seat
    is_own, has_words = entry.seat == seat.key, entry.is_talk and entry.title and not entry.undone
    in_a_thread = bool(seats_in(entry.audience)) and seat.role != Role.SCREEN
    offered = {
        "reply": in_a_thread and not is_own and (has_words or entry.event == Event.MESSAGE),
        "edit": has_words and is_own,
        "remove": has_words and not is_own and seat.is_mc,
        "undo": entry.undoable_by(seat),
    }
    return tuple(name for name, is_offered in offered.items() if is_offered)


def _html(entry: Entry, look: _Look) -> Markup:
    def linked(text: str) -> Markup:
        return look.known.linked(with_times(text)) if look.known else with_times(text)

    if entry.is_talk and look.known:
        title = look.known.linked(as_html(entry.title), in_talk=True)
    else:
        title = linked(entry.title)
    if entry.event == Event.LETTER and look.known:
        lines = [look.known.linked(as_phrases(line), in_talk=True) for line in look.lines]
    else:
        lines = [linked(line) for line in look.lines]
    context = {
        "entry": entry,
        "look": look,
        "title": title,
        "lines": lines,
        "sum": results.summed(entry.roll) if entry.roll else "",
    }
    return Markup(template("parts/entry.html").render(context))
