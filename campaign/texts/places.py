"""Where a text is kept, and who may write in it. This is all that the package knows of either."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from campaign.models import Seat
from rules.engine.state.events import Event
from rules.engine.state.pieces import Piece
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table


@dataclass(frozen=True, kw_only=True)
class Place:
    # What a seat's pages call it, like "note:private", and what it is called for every seat.
    name: str
    key: str
    title: str
    # A piece with no id is added when something is first written in it.
    piece: Piece
    attribute: str = "text"
    # For such a piece, the values that it shares with any that stood in its place before.
    known_by: Mapping[str, str] = field(default_factory=dict)
    limit: int
    # Who is told of an edit. Left out, whoever may see the whole piece.
    readers: str | None = None
    # Why this seat may not write here, if it may not.
    refusal: str = ""

    @property
    def text(self) -> str:
        return str(getattr(self.piece, self.attribute))

    @property
    def ceiling(self) -> int:
        """What is written at once may together pass the limit, and is kept up to this."""
        return 2 * self.limit

    def write(self, table: Table, text: str, verb: str = "Edited") -> None:
        if text == self.text:
            return
        setattr(self.piece, self.attribute, text)
        if not self.piece.id:
            table.add(self.piece)
        table.headline(Event.WROTE, f"{verb}: {self.title}", self.piece, to=self.readers)


Finder = Callable[[Table, Seat, str], Place]
_finders: dict[str, Finder] = {}


def kind(prefix: str) -> Callable[[Finder], Finder]:
    """Register the function that finds the places named `prefix:something`."""

    def register(finder: Finder) -> Finder:
        _finders[prefix] = finder
        return finder

    return register


def writable(table: Table, seat: Seat, name: str) -> Place:
    prefix, _, which = name.partition(":")
    if prefix not in _finders:
        raise Refusal("bad-request", "Sitch has no such text. Reload the page.")
    place = _finders[prefix](table, seat, which)
    if place.refusal:
        raise Refusal("not-yours", place.refusal)
    return place
