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
from rules.engine.state.pieces import Character, Figure, Threat, kind_of
from rules.engine.state.values import seats_in

# An entry keeps this many of the ways that it has been drawn.
_KEPT = 32
_FACED = (Character.kind, Threat.kind)


class _Look(NamedTuple):
    """All that an entry's HTML depends on, besides the entry."""

    kind: str
    lines: tuple[str, ...]
    face: faces.Drawn | None
    known: names.Names | None
    readers: str
    own: bool
    buttons: tuple[str, ...]


class Drawer:
    """Draws entries for one seat. Every tap redraws the log, so an entry keeps its HTML."""

    def __init__(self, view: View) -> None:
        self._view, self._known = view, names.known_to(view)
        self._faces: dict[str, faces.Drawn | None] = {}

    def __call__(self, entry: Entry) -> Markup:
        view, face = self._view, self._face(entry)
        readers = entry.audience and threads.members(view.snapshot, view.seat, entry.audience)
        kept: dict[object, Markup] = vars(entry).setdefault("drawn", {})
        key = view.seat.key, self._known, face, readers
        if (html := kept.get(key)) is None:
            if len(kept) >= _KEPT:
                kept.clear()
            look = self._look(entry, face, readers)
            # Seats that read it alike share one copy.
            html = kept[key] = kept[look] = kept.get(look) or _html(entry, look)
        return html

    def _face(self, entry: Entry) -> faces.Drawn | None:
        for subject in entry.about:
            if subject not in self._faces and kind_of(subject) in _FACED:
                figure = self._view.table.find(Figure, subject)
                self._faces[subject] = faces.face_of(self._view, figure) if figure else None
            if face := self._faces.get(subject):
                return face
        return None

    def _look(self, entry: Entry, face: faces.Drawn | None, readers: str) -> _Look:
        seat = self._view.seat
        seen = [line for line in entry.lines if seat.sees(line["audience"])]
        kind = _kind(entry, [entry.event, *(line["event"] for line in seen)])
        stands_out = kind != "bookkeeping"
        return _Look(
            kind,
            tuple(line["text"] for line in seen),
            face if stands_out and kind != "narration" else None,
            self._known if stands_out else None,
            readers,
            entry.seat == seat.key,
            _buttons(entry, self._view),
        )


def _kind(entry: Entry, events: list[str]) -> str:
    if entry.is_talk:
        return "narration" if entry.event == Event.NARRATED else "talk"
    if entry.roll:
        return "throw"
    weight = Weight.BOOKKEEPING if entry.undone else max(Event(each).weight for each in events)
    return {Weight.STORY: "story", Weight.ROLL: "news"}.get(weight, "bookkeeping")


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
