"""An undone entry stays in the log, struck through. What it gave away must not stay readable."""

from functools import cached_property

from django.db.models import Q

from campaign.log import revisions
from campaign.models import Entry
from campaign.writes.registry import Act
from rules.engine.core import secrecy, tracks
from rules.engine.state.changes import path_of
from rules.engine.state.events import Event
from rules.engine.state.pieces import (
    Change,
    CustomMove,
    Letter,
    Line,
    Map,
    Note,
    Piece,
    Pin,
    Threat,
    Tie,
    kind_of,
)
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC, narrowest

_CAN_BE_SECRET = {each.kind for each in (Threat, CustomMove, Letter, Tie, Note, Map, Pin)}


def withdraw(act: Act, taken_back: list[Entry]) -> None:
    """Make the MC's again whatever these entries had shown and players may no longer see."""
    table, secrets = act.table, _Secrets(act.table, taken_back)
    if not secrets.subjects:
        return
    table.title = table.title and secrets.withdrawn(table.title)
    table.lines = [secrets.withdrawn(line) for line in table.lines]
    struck = Q(undone=True) | ~Q(undoes=None)
    # Whatever was done to it while it was shown was public only because it was.
    since = Q(number__gte=taken_back[0].number)
    about = Q(about__overlap=sorted(secrets.subjects))
    for subject in secrets.subjects:
        about |= Q(lines__contains=[{"about": [subject]}])
    for entry in Entry.objects.filter(struck | since, about, campaign=act.campaign):
        if (told := [secrets.withdrawn(line) for line in entry.told]) != entry.told:
            revisions.note(act, [entry])
            entry.told = told
            entry.save(update_fields=["audience", "lines"])


def _gives_words(change: Change) -> bool:
    if change["key"]:
        return change["key"] == "text"
    return bool(change["after"] and change["after"]["text"])


def _gives_a_title(change: Change) -> bool:
    if change["key"]:
        return change["key"] == "name"
    return bool(change["after"] and change["after"].get("name"))


class _Secrets:
    """What players no longer know, once some entries are taken back."""

    def __init__(self, table: Table, entries: list[Entry]) -> None:
        changes = [change for entry in entries for change in entry.changes]
        named = {key for entry in entries for line in entry.told for key in line["about"]}
        named |= {change["subject"] for change in changes}
        self.table = table
        self.subjects = {key for key in named if kind_of(key) in _CAN_BE_SECRET}
        self.reverted = {path_of(change) for change in changes}
        # The ties whose words are taken back, and who wrote those.
        self.writers = {
            change["subject"]: entry.seat or MC
            for entry in entries
            for change in entry.changes
            if kind_of(change["subject"]) == Tie.kind and _gives_words(change)
        }
        # The same, for the titles of pages.
        self.writers |= {
            change["subject"]: entry.seat or MC
            for entry in entries
            for change in entry.changes
            if kind_of(change["subject"]) == Note.kind and _gives_a_title(change)
        }

    @cached_property
    def seen(self) -> Table:
        return secrecy.visible(self.table, lambda audience: audience == EVERYONE, is_mc=False)

    def withdrawn(self, line: Line) -> Line:
        readers = [self._readers(key, line) for key in self.subjects.intersection(line["about"])]
        return {**line, "audience": narrowest([line["audience"], *readers])}

    def _readers(self, subject: str, line: Line) -> str:
        if kind_of(subject) == Letter.kind:
            letter = self.table.find(Letter, subject)
            return self.table.audience(letter) if letter else MC
        if kind_of(subject) not in (Tie.kind, Note.kind):
            return (
                MC if line["audience"] == EVERYONE and self._tells_of(subject, line) else EVERYONE
            )
        piece = self.table.find(Piece, subject)
        now = self.table.audience(piece) if piece else EVERYONE
        return narrowest([now, self.writers.get(subject, EVERYONE)])

    def _tells_of(self, subject: str, line: Line) -> bool:
        known = self.seen.find(Piece, subject)
        if known is None or f"{subject}/name" in self.reverted:
            return True
        return isinstance(known, Threat) and self._tells_of_its_countdown(known, line)

    def _tells_of_its_countdown(self, known: Threat, line: Line) -> bool:
        def reverted(*names: str) -> bool:
            return any(f"{known.id}/{name}" in self.reverted for name in names)

        if line["event"] in (Event.MARKED, Event.COUNTDOWN_SHOWN, Event.UNDID):
            return not known.has_countdown and reverted("countdown_hidden", "has_countdown")
        # The first release did not say which segment a line was for.
        is_reached = 0 < line.get("segment", 0) <= tracks.value(known, tracks.COUNTDOWN)
        is_gone = not is_reached or reverted("segments", "labels")
        return line["event"] == Event.SEGMENT and is_gone
