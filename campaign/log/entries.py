"""One entry, as a seat reads it."""

from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from campaign.drawing import faces
from campaign.drawing.markup import with_times
from campaign.drawing.panels import Item, template
from campaign.drawing.viewing import View
from campaign.log import results
from campaign.models import Entry, Role
from campaign.talk import names, threads
from campaign.texts.markdown import as_html, as_phrases
from rules.engine.state.events import Event, Weight
from rules.engine.state.pieces import Character, Figure, Threat, kind_of
from rules.engine.state.values import seats_in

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
    """Draws entries for one seat."""

    def __init__(self, view: View) -> None:
        self._view, self._known = view, names.known_to(view)
        self._faces: dict[str, faces.Drawn | None] = {}

    def __call__(self, entry: Entry) -> Markup:
        look = self._look(entry, self._face(entry), self._readers(entry))
        return self._view.drawn((entry.digest, look), lambda: _html(entry, look))

    def item(self, entry: Entry) -> Item:
        inputs = entry.digest, self._known.digest, self._face(entry), self._readers(entry)
        return Item(hash(inputs), partial(self, entry))

    def _readers(self, entry: Entry) -> str:
        view = self._view
        return entry.audience and threads.members(view.snapshot, view.seat, entry.audience)

    def _face(self, entry: Entry) -> faces.Drawn | None:
        for subject in entry.about:
            if subject not in self._faces:
                self._faces[subject] = _face_of(self._view, subject)
            if face := self._faces[subject]:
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


def _face_of(view: View, subject: str) -> faces.Drawn | None:
    def look() -> faces.Drawn | None:
        figure = view.table.find(Figure, subject)
        return faces.face_of(view, figure) if figure else None

    return view.table.remembered(("face", subject), look) if kind_of(subject) in _FACED else None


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
        title = look.known.linked(as_html(entry.title, picture_size="small"), in_talk=True)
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
    return Markup(template("log/entry.html").render(context))
